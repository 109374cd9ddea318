import type { Feature } from '../feature.ts';
import NodesSection from './NodesSection.vue';

export default {
  overview: [{ order: 25, component: NodesSection }],
  settings: [{ order: 15, component: () => import('./StorageSection.vue') }],
} satisfies Feature;
