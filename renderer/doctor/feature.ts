import type { Feature } from '../feature.ts';

export default {
  overview: [{ order: 10, component: () => import('./DoctorSection.vue') }],
} satisfies Feature;
