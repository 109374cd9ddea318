import { MonitorSmartphone } from 'lucide-vue-next';
import { api } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import { clientLocation } from '../locations/client.ts';
import { describeSdk } from '../traffic/describe.ts';
import { t } from './messages.ts';

const MAX_FOUND = 5;

export default {
  page: {
    path: '/clients',
    title: () => t('title'),
    icon: MonitorSmartphone,
    order: 20,
    component: () => import('./ClientsPage.vue'),
  },
  search: async (text, router) =>
    (await api.clients.list.query({ text })).rows.slice(0, MAX_FOUND).map((client) => ({
      title: client.nickname,
      detail: `${describeSdk(client)} · ${client.ip}`,
      icon: MonitorSmartphone,
      run: () => router.push(clientLocation(client.id)),
    })),
} satisfies Feature;
