import { setTimeout as sleep } from 'node:timers/promises';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import type { HttpSockets } from './http-sockets.ts';
import { refusal } from './refusal.ts';
import { parseServerAddress, parseServerAddresses, type ServerAddress } from './server-address.ts';

const endpointPort = 8080;
const endpointTries = 5;
const refreshMs = 30_000;

export interface ServerListOptions {
  /** `host[:port]` entries or URLs, separated by commas. */
  readonly serverAddr?: string;
  /** An address server, `host[:port]`. It wins over `serverAddr`. */
  readonly endpoint?: string;
  /** `nacos` unless given here or as a URL's path. */
  readonly contextPath?: string;
  /** As the client spells it; blank for the default. */
  readonly namespace?: string;
}

/** The servers that a client may talk to, and which one it uses now. */
export class ServerList {
  private servers: readonly ServerAddress[] = [];
  private position = 0;
  private readonly endpoint: ServerAddress | undefined;
  private listedAt = 0;
  private listing: Promise<void> | undefined;

  constructor(
    private readonly options: ServerListOptions,
    private readonly sockets: HttpSockets,
  ) {
    const { serverAddr = '', endpoint, contextPath } = options;
    if (endpoint) this.endpoint = parseEndpoint(endpoint, contextPath);
    else this.servers = shuffled(parseServerAddresses(serverAddr, { contextPath }));
  }

  get size(): number {
    return this.servers.length;
  }

  async current(): Promise<ServerAddress> {
    if (this.endpoint && Date.now() - this.listedAt > refreshMs) {
      await (this.listing ??= this.list(this.endpoint).finally(() => (this.listing = undefined)));
    }
    return this.servers[this.position] as ServerAddress;
  }

  /** Requests that fail together on one server move on by one step. */
  moveOnFrom(failed: ServerAddress): void {
    if (this.servers[this.position] === failed) this.position = (this.position + 1) % this.servers.length;
  }

  /** A failed or empty answer keeps the list that we have. */
  private async list(endpoint: ServerAddress, attempt = 1): Promise<void> {
    try {
      const listed = await this.ask(endpoint);
      const known = new Set(this.servers.map(({ name }) => name));
      if (listed.length !== known.size || listed.some(({ name }) => !known.has(name))) {
        this.servers = shuffled(listed);
        this.position = 0;
      }
    } catch (error) {
      if (error instanceof ConfdeskError && error.code === 'stopped') throw error;
      if (this.servers.length === 0) {
        if (attempt === endpointTries) throw error;
        await sleep(100 * attempt);
        return this.list(endpoint, attempt + 1);
      }
    }
    this.listedAt = Date.now();
  }

  private async ask(endpoint: ServerAddress): Promise<ServerAddress[]> {
    const { namespace, contextPath } = this.options;
    const query = namespace ? `?namespace=${encodeURIComponent(namespace)}` : '';
    const target = `${endpoint.contextPath}/serverlist${query}`;
    const response = await this.sockets.send(endpoint, { method: 'GET', target, headers: {}, timeoutMs: 3000 });
    if (response.status !== 200) throw refusal(response);
    const lines = response.body.toString().trim();
    if (lines === '')
      throw new ConfdeskError('unreachable', say('remotes.no-servers-listed', { server: endpoint.name }));
    return parseServerAddresses(lines, { contextPath });
  }
}

export function parseEndpoint(endpoint: string, contextPath?: string): ServerAddress {
  return parseServerAddress(endpoint, { port: endpointPort, contextPath });
}

function shuffled<Item>(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
