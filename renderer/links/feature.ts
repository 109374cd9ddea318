import { FolderSync } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { currentNamespace } from '../locations/import.ts';
import LinksStatus from './LinksStatus.vue';
import { t } from './messages.ts';

export default {
  page: {
    path: '/links',
    title: () => t('title'),
    icon: FolderSync,
    order: 15,
    component: () => import('./LinksPage.vue'),
  },
  commands: (router) => [
    {
      title: t('add'),
      icon: FolderSync,
      run: () => router.push({ path: '/links', query: { add: currentNamespace(router) } }),
    },
  ],
  configActions: ({ namespace, keys }, router) =>
    keys.length > 0
      ? []
      : [
          {
            label: t('addMenu'),
            icon: FolderSync,
            run: () => router.push({ path: '/links', query: { add: namespace } }),
          },
        ],
  statusBar: [{ order: 40, component: LinksStatus }],
  configNotices: [{ order: 20, component: () => import('./LinkNotice.vue') }],
} satisfies Feature;
