import { Pause, Play, ToggleLeft } from 'lucide-vue-next';
import { api } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import { t } from './messages.ts';
import SwitchesStatus from './SwitchesStatus.vue';

export default {
  page: {
    path: '/switches',
    title: () => t('title'),
    icon: ToggleLeft,
    order: 70,
    component: () => import('./SwitchesPage.vue'),
  },
  commands: () => [
    { title: t('stopPush'), icon: Pause, run: () => api.switches.set.mutate({ stopPush: true }) },
    { title: t('resume'), icon: Play, run: () => api.switches.set.mutate({ stopPush: false }) },
  ],
  statusBar: [{ order: 15, component: SwitchesStatus }],
} satisfies Feature;
