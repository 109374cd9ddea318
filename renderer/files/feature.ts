import { ArchiveRestore, FilePen, FolderSearch, HardDrive } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { t } from './messages.ts';
import OverrideStatus from './OverrideStatus.vue';
import PendingChange from './PendingChange.vue';

export default {
  page: {
    path: '/files',
    title: () => t('title'),
    icon: HardDrive,
    order: 40,
    component: () => import('./FilesPage.vue'),
  },
  commands: (router) => {
    const opening = (dialog: string) => () => router.push({ path: '/files', query: { dialog } });
    return [
      { title: t('newOverride'), icon: FilePen, run: opening('override') },
      { title: t('recoverTitle'), icon: ArchiveRestore, run: opening('recover') },
      { title: t('folders'), icon: FolderSearch, run: opening('folders') },
    ];
  },
  statusBar: [{ order: 20, component: OverrideStatus }],
  configNotices: [{ order: 0, component: () => import('./OverrideNotice.vue') }],
  configPanels: [{ id: 'files', title: () => t('title'), order: 40, component: () => import('./FilesPanel.vue') }],
  overlays: [{ order: 40, component: PendingChange }],
} satisfies Feature;
