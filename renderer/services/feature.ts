import { Network, Plus } from 'lucide-vue-next';
import { api } from '../api/index.ts';
import type { Feature } from '../feature.ts';
import { serviceLocation } from '../locations/service.ts';
import { t } from './messages.ts';

const maxMatches = 5;

export default {
  page: {
    path: '/services',
    title: () => t('title'),
    icon: Network,
    order: 60,
    component: () => import('./ServicesPage.vue'),
  },
  commands: (router) => [
    { title: t('addStatic'), icon: Plus, run: () => router.push({ path: '/services', query: { dialog: 'add' } }) },
  ],
  async search(search, router) {
    const { services } = await api.services.list.query({ search });
    return services.slice(0, maxMatches).map(({ key }) => ({
      title: key.name,
      detail: t('place', { ...key }),
      icon: Network,
      run: () => router.push(serviceLocation(key)),
    }));
  },
} satisfies Feature;
