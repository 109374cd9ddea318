import { Play, Presentation } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { startDemoLocation } from '../locations/demo.ts';
import { t } from './messages.ts';

export default {
  page: {
    path: '/demo',
    title: () => t('title'),
    icon: Presentation,
    order: 80,
    component: () => import('./DemoPage.vue'),
  },
  commands: (router) => [{ title: t('start'), icon: Play, run: () => router.push(startDemoLocation) }],
} satisfies Feature;
