import type { Feature } from '../feature.ts';

export default {
  settings: [{ order: 20, component: () => import('./PolarisSection.vue') }],
  statusBar: [{ order: 10, component: () => import('./PolarisStatus.vue') }],
} satisfies Feature;
