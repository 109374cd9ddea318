import type { Feature } from '../feature.ts';

export default { settings: [{ order: 60, component: () => import('./BackupsSection.vue') }] } satisfies Feature;
