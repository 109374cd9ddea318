import { RadioTower } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { sharingLocation } from '../locations/sharing.ts';
import { t } from './messages.ts';
import SharingStatus from './SharingStatus.vue';

export default {
  commands: (router) => [{ title: t('share'), icon: RadioTower, run: () => router.push(sharingLocation) }],
  settings: [{ order: 20, component: () => import('./SharingSection.vue') }],
  statusBar: [{ order: 5, component: SharingStatus }],
} satisfies Feature;
