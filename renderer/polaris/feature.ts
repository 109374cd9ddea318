import type { Feature } from '../feature.ts';
import PolarisStatus from './PolarisStatus.vue';
import { polarisSnippets } from './snippets.ts';

export default {
  settings: [{ order: 20, component: () => import('./PolarisSection.vue') }],
  statusBar: [{ order: 10, component: PolarisStatus }],
  snippets: polarisSnippets,
} satisfies Feature;
