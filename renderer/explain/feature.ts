import { Layers } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

export default {
  page: {
    path: '/explain',
    title: () => t('title'),
    icon: Layers,
    order: 50,
    component: () => import('./ExplainPage.vue'),
  },
  configPanels: [
    { id: 'refresh', title: () => t('refresh'), order: 50, component: () => import('./RefreshPanel.vue') },
  ],
  editorActions: [{ order: 50, component: () => import('./WhyButton.vue') }],
  clientActions: [{ order: 50, component: () => import('./WhyButton.vue') }],
  publishNotices: [{ order: 50, component: () => import('./PublishReach.vue') }],
} satisfies Feature;
