/** Finds the connected client that is a project's app, and says what this server has seen of it. */
import type { Client, Holding } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import { keyId, keyOf, type ConfigKey } from '../../../model/config-key.ts';
import { parsedAs, type ConfigType } from '../../../model/config-type.ts';
import { processesOf } from '../../inspect/standing.ts';
import { isNamedFor } from './own-configs.ts';

export interface RecordedConfig extends ConfigKey {
  readonly type: ConfigType;
  readonly listens: boolean;
  /** What the client has. Absent if it has none. */
  readonly text?: string;
  /** `unknown`: its MD5 is that of no text here, so `text` is the current one instead. */
  readonly holds: 'current' | 'older' | 'gray' | 'unknown';
}

export interface ClientRecord {
  readonly id: string;
  readonly nickname: string;
  /** In the order in which it first asked for them. */
  readonly configs: readonly RecordedConfig[];
  /** False after a reconnect, when only its listens were seen, and for HTTP processes that cannot be told apart. */
  readonly complete: boolean;
  /** Its requests may be those of several apps. */
  readonly shared: boolean;
}

export type ClientQuery =
  /** An id or a nickname. */
  | { readonly client: string }
  | { readonly names: string[]; readonly profiles: string[]; readonly predicted: ConfigKey[] };

const maxConfigs = 500;
const searchedRevisions = 200;

export function findClientRecord(core: Core, query: ClientQuery): ClientRecord | undefined {
  const clients = core.clients.list();
  const client =
    'client' in query
      ? (core.clients.get(query.client) ?? clients.find(({ nickname }) => nickname === query.client))
      : bestMatch(clients, query);
  if (!client) return undefined;
  const { id, nickname, identity } = client;
  const holdings = [...client.holdings.values()];
  const isNamed = 'client' in query || query.names.includes(identity.app);
  const shared =
    holdings.some((holding) => processesOf(holding) > 1) || (identity.protocol.endsWith('-http') && !isNamed);
  return {
    id,
    nickname,
    configs: holdings.slice(0, maxConfigs).map((holding) => recordOf(core, holding)),
    complete: !shared && holdings.length <= maxConfigs && holdings.every(({ reads }) => reads > 0),
    shared,
  };
}

/** Of the Java clients that bear the app's name or ask for its own configs, the one closest to the prediction. */
function bestMatch(
  clients: readonly Client[],
  { names, profiles, predicted }: Exclude<ClientQuery, { client: string }>,
): Client | undefined {
  const agreement = ({ holdings }: Client): number => predicted.filter((key) => holdings.has(keyId(key))).length;
  return clients
    .filter(
      ({ identity, leftAt, holdings }) =>
        leftAt === undefined && identity.sdk === 'java' && !identity.simulatedId && holdings.size > 0,
    )
    .filter(
      (client) =>
        names.includes(client.identity.app) ||
        [...client.holdings.values()].some(({ key }) => isNamedFor(key.dataId, names, profiles)) ||
        (agreement(client) === predicted.length && client.holdings.size === predicted.length),
    )
    .sort((a, b) => agreement(b) - agreement(a) || b.arrivedAt - a.arrivedAt)[0];
}

function recordOf({ serving, configs }: Core, holding: Holding): RecordedConfig {
  const { key, client, listening, readMd5, readAt, reportedMd5, reportedAt } = holding;
  const config = serving.get(key, client);
  const common = { ...keyOf(key), type: parsedAs(key.dataId, config?.details.type ?? 'text'), listens: listening };
  // A client reports a new MD5 only some time after it has fetched the text.
  const md5 = (readAt >= reportedAt ? readMd5 : reportedMd5) ?? '';
  const formal = config?.formal;
  if (md5 === (formal?.md5 ?? '')) return { ...common, holds: 'current', text: formal && serving.text(formal) };
  if (md5 === '') return { ...common, holds: 'older' };
  const gray = config?.grays.find((each) => each.md5 === md5);
  const held = gray ?? configs.history(key, searchedRevisions).find((each) => each.md5 === md5);
  if (!held) return { ...common, holds: 'unknown', text: formal && serving.text(formal) };
  return { ...common, holds: gray ? 'gray' : 'older', text: serving.text(held) };
}
