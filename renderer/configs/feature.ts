import { FileCode, Plus } from 'lucide-vue-next';
import { api } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import { configLocation } from '../locations/config.ts';
import { t } from './messages.ts';

export default {
  page: {
    path: '/configs',
    title: () => t('title'),
    icon: FileCode,
    order: 10,
    component: () => import('./ConfigsPage.vue'),
  },
  warmUp: () => api.configs.warmUp.mutate(),
  commands: (router) => [
    { title: t('new'), icon: Plus, run: () => router.push({ path: '/configs', query: { dialog: 'new' } }) },
  ],
  search: async (text, router) =>
    (await api.configs.find.query({ text })).map((key) => ({
      title: key.dataId,
      detail: `${key.namespace} / ${key.group}`,
      icon: FileCode,
      run: () => router.push(configLocation(key)),
    })),
  configPanels: [
    { id: 'listeners', title: () => t('listeners'), order: 0, component: () => import('./ListenersPanel.vue') },
  ],
} satisfies Feature;
