import type { Feature } from '../feature.ts';

export default {
  overview: [{ order: -1, component: () => import('./RescueSection.vue') }],
  settings: [{ order: 60, component: () => import('./BackupsSection.vue') }],
} satisfies Feature;
