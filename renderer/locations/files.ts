import type { RouteLocationRaw } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';

/** One config's files on this disk. */
export function filesLocation({ namespace, group, dataId }: ConfigKey): RouteLocationRaw {
  return { path: '/files', query: { namespace, group, dataId } };
}
