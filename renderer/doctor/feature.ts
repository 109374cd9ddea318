import type { Feature } from '../feature.ts';
import DoctorSection from './DoctorSection.vue';

export default {
  overview: [{ order: 10, component: DoctorSection }],
} satisfies Feature;
