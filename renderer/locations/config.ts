import type { RouteLocationRaw } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';

/** The view of one config, with the named panel beside it and the cursor on the given line. */
export function configLocation(
  { namespace, group, dataId }: ConfigKey,
  panel?: string,
  line?: number,
): RouteLocationRaw {
  return { path: '/configs', query: { namespace, group, dataId, panel, line } };
}
