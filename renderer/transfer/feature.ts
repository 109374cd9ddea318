import { Download, Upload } from 'lucide-vue-next';
import type { Router } from 'vue-router';
import type { Feature } from '../feature.ts';
import { currentNamespace, openImport } from '../locations/import.ts';
import { t } from './messages.ts';
import { useTransfer } from './store.ts';
import TransferOverlay from './TransferOverlay.vue';

const exportCurrent = (router: Router): void => {
  useTransfer().exporting = { namespace: currentNamespace(router), keys: [] };
};

export default {
  commands: (router) => [
    { title: t('importTitle'), icon: Upload, run: () => openImport(router, currentNamespace(router)) },
    { title: t('exportTitle'), icon: Download, run: () => exportCurrent(router) },
  ],
  configActions: (selection, router) => [
    ...(selection.keys.length === 0
      ? [{ label: t('importMenu'), icon: Upload, run: () => openImport(router, selection.namespace) }]
      : []),
    {
      label: t('exportMenu'),
      icon: Download,
      disabled: selection.empty,
      run: () => (useTransfer().exporting = selection),
    },
  ],
  overlays: [{ order: 20, component: TransferOverlay }],
} satisfies Feature;
