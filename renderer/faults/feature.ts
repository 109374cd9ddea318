import { ZapOff } from 'lucide-vue-next';
import { api } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import FaultsStatus from './FaultsStatus.vue';
import { t } from './messages.ts';

export default {
  commands: () => [{ title: t('endAll'), icon: ZapOff, run: () => api.faults.clear.mutate() }],
  statusBar: [{ order: 20, component: FaultsStatus }],
} satisfies Feature;
