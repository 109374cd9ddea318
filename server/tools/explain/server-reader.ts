import { ConfigClient } from '../../client/config-client.ts';
import type { Credentials } from '../../client/login.ts';
import type { NacosHttpOptions } from '../../client/nacos-http.ts';
import { parseServerAddresses } from '../../client/server-address.ts';
import { isLoopback } from '../../core/access/access.ts';
import { keyId, tenantOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { searchAmong, type NearMatch } from '../doctor/near-matches.ts';
import type { ConfigServer, ServedConfig } from './spring/nacos-configs.ts';
import type { Connection } from './spring/nacos-settings.ts';

export interface ServerChoice extends Credentials {
  readonly serverAddr: string;
  /** The user named this server. Otherwise it is the local Confdesk, and a project's loopback address comes first. */
  readonly isChosen: boolean;
  /** Nacos's API does not tell which values are this desk's own. */
  overridesAt?(serverAddr: string, key: ConfigKey): Promise<ServedConfig['overrides']>;
}

/**
 * Reads configs over the network. A project's files are not trusted to name a server: only an address on loopback is
 * taken from them, and the project's login goes to no server but the one that it names.
 */
export class ServerReader implements ConfigServer {
  /** The apps of a repository ask the same questions many times. Each map has the target in its keys. */
  private readonly clients = new Map<string, ConfigClient>();
  private readonly answers = new Map<string, Promise<ServedConfig | undefined>>();
  private readonly servedPaths = new Map<string, Promise<boolean>>();
  private readonly searches = new Map<string, Promise<(asked: ConfigKey) => NearMatch[]>>();

  constructor(private readonly choice: ServerChoice) {
    parseServerAddresses(choice.serverAddr);
  }

  nameFor({ serverAddr, endpoint }: Connection): string {
    return !this.choice.isChosen && endpoint === '' && isOnLoopback(serverAddr) ? serverAddr : this.choice.serverAddr;
  }

  read(connection: Connection, key: ConfigKey): Promise<ServedConfig | undefined> {
    const target = this.targetOf(connection);
    const id = JSON.stringify(target);
    return cached(this.answers, id + keyId(key), async () => {
      const namespace = tenantOf(key.namespace);
      const client = cached(
        this.clients,
        id + namespace,
        () => new ConfigClient({ ...target, protocol: 'http', appName: 'confdesk', namespace }),
      );
      const config = await client.read({ group: key.group, dataId: key.dataId });
      if (config) return { ...config, overrides: await this.choice.overridesAt?.(target.serverAddr ?? '', key) };
      if (await cached(this.servedPaths, id, () => servesConfigs(client))) return undefined;
      const { name, contextPath } = await client.link.http.servers.current();
      throw new ConfdeskError('not-found', say('explain.no-config-api', { server: name, path: contextPath || '/' }));
    });
  }

  async nearMatches(connection: Connection, key: ConfigKey): Promise<readonly NearMatch[]> {
    const target = this.targetOf(connection);
    return (await cached(this.searches, JSON.stringify(target), () => searchOn(target)))(key);
  }

  close(): void {
    for (const client of this.clients.values()) client.close();
  }

  /** A server that the user named comes with its own path. */
  private targetOf(connection: Connection): NacosHttpOptions {
    const serverAddr = this.nameFor(connection);
    const isOwn = serverAddr === connection.serverAddr;
    const { username, password } = isOwn && this.choice.username === undefined ? connection : this.choice;
    const contextPath = isOwn && !this.choice.isChosen ? connection.contextPath : '';
    return {
      serverAddr,
      contextPath: contextPath || undefined,
      username: username || undefined,
      password,
      maxRetry: 0,
    };
  }
}

function cached<Value>(values: Map<string, Value>, id: string, make: () => Value): Value {
  const value = values.get(id) ?? make();
  values.set(id, value);
  return value;
}

/** A wrong path and a missing config both give 404. Asked for no config at all, only the wrong path still does. */
async function servesConfigs({ link }: ConfigClient): Promise<boolean> {
  return (await link.http.request({ path: '/v1/cs/configs' })).status !== 404;
}

/** A server that does not let this user list its configs gives no near matches. */
async function searchOn(target: NacosHttpOptions): Promise<(asked: ConfigKey) => NearMatch[]> {
  const admin = new (await import('../../client/admin/index.ts')).AdminClient(target);
  const [keys, names] = [[] as ConfigKey[][], new Map<string, string>()];
  try {
    for (const { id, name } of (await admin.namespaces()) ?? []) {
      names.set(id, name);
      keys.push(await admin.list(id));
    }
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
  } finally {
    admin.close();
  }
  return searchAmong(keys.flat(), (namespace) => names.get(namespace));
}

export function isOnLoopback(serverAddr: string): boolean {
  try {
    return parseServerAddresses(serverAddr).every(({ host }) => host === 'localhost' || isLoopback(host));
  } catch {
    // Such as a placeholder that nothing resolves.
    return false;
  }
}
