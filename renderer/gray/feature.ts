import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

export default {
  configPanels: [{ id: 'gray', title: () => t('title'), order: 4, component: () => import('./GrayPanel.vue') }],
} satisfies Feature;
