import { FolderGit2 } from 'lucide-vue-next';
import type { Router } from 'vue-router';
import type { Feature } from '../feature.ts';
import { t } from './messages.ts';

const open = (router: Router): Promise<unknown> =>
  router.replace({ query: { ...router.currentRoute.value.query, project: '' } });

export default {
  commands: (router) => [{ title: t('title'), icon: FolderGit2, run: () => open(router) }],
  overlays: [{ order: 25, component: () => import('./ProjectOverlay.vue') }],
} satisfies Feature;
