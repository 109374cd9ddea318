import { useClipboard } from '@vueuse/core';
import { Copy, FolderOpen, Trash2 } from 'lucide-vue-next';
import { desktop, type MenuItem } from '../kit/index.ts';
import { t } from './messages.ts';
import { usePendingChange } from './pending.ts';

/** What can be done with any SDK file. */
export function useFileMenu(): (path: string) => MenuItem[] {
  const { copy } = useClipboard({ legacy: true });
  const changes = usePendingChange();
  return (path) => [
    { label: t('copyPath'), icon: Copy, run: () => copy(path) },
    ...(desktop ? [{ label: t('showInFolder'), icon: FolderOpen, run: () => desktop?.showInFolder(path) }] : []),
    {
      label: t('remove'),
      icon: Trash2,
      danger: true,
      run: () => changes.confirm(t('removeTitle'), t('remove'), { action: 'remove', paths: [path] }),
    },
  ];
}
