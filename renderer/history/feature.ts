import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

export default {
  configPanels: [{ id: 'history', title: () => t('title'), order: 2, component: () => import('./HistoryPanel.vue') }],
  configViews: [
    { order: 0, shownFor: ({ version }) => Boolean(version), component: () => import('./VersionView.vue') },
  ],
} satisfies Feature;
