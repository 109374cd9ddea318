import { ChartNoAxesGantt } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

export default {
  page: {
    path: '/pushes',
    title: () => t('title'),
    icon: ChartNoAxesGantt,
    order: 30,
    component: () => import('./PushesPage.vue'),
  },
} satisfies Feature;
