import { Bot } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { useSimulateDialog } from './dialog.ts';
import { t } from './messages.ts';

export default {
  statusBar: [{ order: 25, component: () => import('./SimulatorStatus.vue') }],
  overlays: [{ order: 40, component: () => import('./SimulateOverlay.vue') }],
  commands: () => [{ title: t('simulateClients'), icon: Bot, run: () => useSimulateDialog().show() }],
} satisfies Feature;
