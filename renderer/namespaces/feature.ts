import { Boxes, GitCompareArrows } from 'lucide-vue-next';
import { defaultNamespace } from '../../server/model/config-key.ts';
import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

export default {
  commands: (router) => [
    { title: t('manage'), icon: Boxes, run: () => router.push({ path: '/configs', query: { dialog: 'namespaces' } }) },
    {
      title: t('compare'),
      icon: GitCompareArrows,
      run: () => router.push({ path: '/configs', query: { compare: defaultNamespace } }),
    },
  ],
  namespaceViews: [
    { order: 0, shownFor: ({ compare }) => Boolean(compare), component: () => import('./CompareView.vue') },
  ],
  namespaceDialogs: [
    { order: 0, shownFor: ({ dialog }) => dialog === 'namespaces', component: () => import('./NamespacesDialog.vue') },
  ],
} satisfies Feature;
