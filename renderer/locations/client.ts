import type { RouteLocationRaw } from 'vue-router';

/** The view of one client, on the named tab. */
export function clientLocation(id: string, panel?: 'log'): RouteLocationRaw {
  return { path: '/clients', query: { client: id, panel } };
}
