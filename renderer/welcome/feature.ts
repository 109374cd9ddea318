import type { Feature } from '../feature.ts';

export default { overview: [{ order: 0, component: () => import('./WelcomeSection.vue') }] } satisfies Feature;
