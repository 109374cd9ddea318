import type { RouteLocationRaw } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';

/** "Why this value?" for a client's keys, for those of one config, or for the key on one line of it. */
export function explainLocation({
  client,
  config,
  line,
}: {
  client?: string;
  config?: ConfigKey;
  line?: number;
}): RouteLocationRaw {
  const { namespace, group, dataId } = config ?? {};
  return { path: '/explain', query: { client, namespace, group, dataId, line } };
}
