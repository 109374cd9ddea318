import type { Feature } from '../feature.ts';
import WelcomeSection from './WelcomeSection.vue';

export default { overview: [{ order: 0, component: WelcomeSection }] } satisfies Feature;
