import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

export default {
  configPanels: [{ id: 'history', title: () => t('title'), order: 2, component: () => import('./HistoryPanel.vue') }],
} satisfies Feature;
