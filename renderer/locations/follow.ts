import type { RouteLocationRaw } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';

/** The followed server's configs, with one of them open. */
export function followLocation(key?: ConfigKey): RouteLocationRaw {
  const open = key && { teamNamespace: key.namespace, teamGroup: key.group, teamDataId: key.dataId };
  return { path: '/configs', query: { team: '1', ...open } };
}
