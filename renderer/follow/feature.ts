import { Radio } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { followLocation } from '../locations/follow.ts';
import FollowStatus from './FollowStatus.vue';
import { t } from './messages.ts';

export default {
  commands: (router) => [{ title: t('teamConfigs'), icon: Radio, run: () => router.push(followLocation()) }],
  configActions: ({ keys }, router) =>
    keys.length > 0 ? [] : [{ label: t('teamConfigs'), icon: Radio, run: () => router.push(followLocation()) }],
  namespaceViews: [{ order: 10, shownFor: ({ team }) => Boolean(team), component: () => import('./FollowView.vue') }],
  remoteActions: [{ order: 0, component: () => import('./FollowSwitch.vue') }],
  statusBar: [{ order: 15, component: FollowStatus }],
  configNotices: [{ order: 5, component: () => import('./LocalNotice.vue') }],
} satisfies Feature;
