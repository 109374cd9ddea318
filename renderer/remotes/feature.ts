import { Cloud, CloudDownload, CloudUpload } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { addRemoteLocation, remoteLocation } from '../locations/remote.ts';
import { t } from './messages.ts';
import PushStatus from './PushStatus.vue';

export default {
  page: {
    path: '/remotes',
    title: () => t('title'),
    icon: Cloud,
    order: 47,
    component: () => import('./RemotesPage.vue'),
  },
  commands: (router) => [{ title: t('add'), icon: Cloud, run: () => router.push(addRemoteLocation) }],
  statusBar: [{ order: 45, component: PushStatus }],
  settings: [{ order: 40, component: () => import('./RemotesSection.vue') }],
  configActions: ({ namespace, keys, empty }, router) =>
    keys.length > 0
      ? []
      : [
          { label: t('pullFrom'), icon: CloudDownload, run: () => router.push(remoteLocation({})) },
          {
            label: t('pushTo'),
            icon: CloudUpload,
            disabled: empty,
            run: () => router.push(remoteLocation({ namespace, direction: 'push' })),
          },
        ],
} satisfies Feature;
