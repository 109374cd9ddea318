import { Bot } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { useSimulateDialog } from './dialog.ts';
import { t } from './messages.ts';
import SimulateOverlay from './SimulateOverlay.vue';
import SimulatorStatus from './SimulatorStatus.vue';

export default {
  statusBar: [{ order: 25, component: SimulatorStatus }],
  overlays: [{ order: 40, component: SimulateOverlay }],
  commands: () => [{ title: t('simulateClients'), icon: Bot, run: () => useSimulateDialog().show() }],
} satisfies Feature;
