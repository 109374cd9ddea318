import { Copy, Gauge, Play, CirclePause } from 'lucide-vue-next';
import { api, useServer } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import { toast } from '../kit/index.ts';
import ActivitySection from './ActivitySection.vue';
import ConnectSection from './ConnectSection.vue';
import { t } from './messages.ts';
import OverviewPage from './OverviewPage.vue';

async function copyAddress(): Promise<void> {
  const { address } = useServer();
  await navigator.clipboard.writeText(address);
  toast(t('addressCopied', { address }));
}

export default {
  page: { path: '/', title: () => t('title'), icon: Gauge, order: 0, component: OverviewPage },
  commands: () => [
    { title: t('copyAddress'), icon: Copy, run: copyAddress },
    useServer().state === 'running'
      ? { title: t('stop'), icon: CirclePause, run: () => api.system.stop.mutate() }
      : { title: t('start'), icon: Play, run: () => api.system.start.mutate() },
  ],
  overview: [
    { order: 30, component: ActivitySection },
    { order: 50, component: ConnectSection },
  ],
} satisfies Feature;
