import type { Feature } from '../feature.ts';
import { polarisSnippets } from './snippets.ts';

export default {
  settings: [{ order: 20, component: () => import('./PolarisSection.vue') }],
  statusBar: [{ order: 10, component: () => import('./PolarisStatus.vue') }],
  snippets: polarisSnippets,
} satisfies Feature;
