import type { ClientReport } from '../../../core/clients/client.ts';
import { keyId, tenantOf, type ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { parseClientJson } from '../../../net/json.ts';
import { Params } from '../../../net/params.ts';
import { groupKey } from '../../../wire/nacos-listening.ts';
import { configWatcherOf } from './config-watcher.ts';
import type { Connection } from './connection.ts';

const timeoutMs = 3000;
const sources = [
  ['cacheData', 'memory'],
  ['snapshotData', 'snapshot'],
] as const;

/** Asks a Java client what it holds in memory and in its snapshot files. No other SDK answers. */
export async function askClient(connection: Connection, keys: readonly ConfigKey[]): Promise<ClientReport> {
  const spellings = new Map(
    [...configWatcherOf(connection).watches.values()].map((watch) => [watch.holding.keyId, watch.spelling]),
  );
  const questions = keys.flatMap((key) => {
    const name = groupKey({ ...key, tenant: spellings.get(keyId(key)) ?? tenantOf(key.namespace) });
    return sources.map(([type, source]) => ({ key, source, type, name }));
  });
  const metricsKeys = questions.map(({ type, name }) => ({ type, key: name }));
  const ack = await connection.push('ClientConfigMetricRequest', 'config', { metricsKeys }, timeoutMs);
  const [answer] = Object.values(ack?.json('metrics') ?? {}) as unknown[];
  if (typeof answer !== 'string') throw new ConfdeskError('unreachable', say('net.client-silent'));

  const metrics = Params.ofJson(parseClientJson(answer));
  const values = metrics.object('metricValues');
  return {
    snapshotDir: metrics.raw('snapshotDir') ?? '',
    values: questions.map(({ key, source, type, name }) => {
      // Java names each value by its key's toString(), and writes `<content>:<md5>`.
      const value = values.raw(`MetricsKey{type='${type}', key='${name}'}`) ?? '';
      const colon = value.lastIndexOf(':');
      const md5 = value.slice(colon + 1);
      return { key, source, md5, content: md5 === '' ? null : value.slice(0, colon) };
    }),
  };
}
