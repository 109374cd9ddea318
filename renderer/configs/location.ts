import type { RouteLocationRaw } from 'vue-router';
import type { ConfigKey } from '../../server/formats/config-key.ts';

/** The view of one config, with the named panel beside it. */
export function configLocation({ namespace, group, dataId }: ConfigKey, panel?: string): RouteLocationRaw {
  return { path: '/configs', query: { namespace, group, dataId, panel } };
}
