import { Copy, Gauge, Play, CirclePause } from 'lucide-vue-next';
import { api, useServer } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import { toast } from '../kit/index.ts';
import { t } from './messages.ts';

async function copyAddress(): Promise<void> {
  const { address } = useServer();
  await navigator.clipboard.writeText(address);
  toast(t('addressCopied', { address }));
}

export default {
  page: { path: '/', title: () => t('title'), icon: Gauge, order: 0, component: () => import('./OverviewPage.vue') },
  commands: () => [
    { title: t('copyAddress'), icon: Copy, run: copyAddress },
    useServer().state === 'running'
      ? { title: t('stop'), icon: CirclePause, run: () => api.system.stop.mutate() }
      : { title: t('start'), icon: Play, run: () => api.system.start.mutate() },
  ],
  overview: [
    { order: 30, component: () => import('./ActivitySection.vue') },
    { order: 50, component: () => import('./ConnectSection.vue') },
  ],
} satisfies Feature;
