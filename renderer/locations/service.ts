import type { RouteLocationRaw } from 'vue-router';
import type { ServiceKey } from '../../server/model/service.ts';

export function serviceLocation({ namespace, group, name }: ServiceKey): RouteLocationRaw {
  return { path: '/services', query: { namespace, group, name } };
}
