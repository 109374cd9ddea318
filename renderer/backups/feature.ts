import type { Feature } from '../feature.ts';
import RescueSection from './RescueSection.vue';

export default {
  overview: [{ order: -1, component: RescueSection }],
  settings: [{ order: 60, component: () => import('./BackupsSection.vue') }],
} satisfies Feature;
