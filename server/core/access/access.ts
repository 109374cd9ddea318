import { isIP } from 'node:net';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection } from '../collection.ts';
import { Accounts } from './accounts.ts';
import { isLoopback } from './addresses.ts';
import { ContextPaths } from './context-paths.ts';
import { Gate } from './gate.ts';
import { localOnly } from './grant.ts';
import { HostsFile } from './hosts-file.ts';
import { TrustedNetworks } from './trusted-networks.ts';

export { isLoopback };

const builtInHosts = new Set(['localhost', 'host.docker.internal']);
const hostNamePattern = /^[a-z0-9_]([a-z0-9_.-]{0,251}[a-z0-9_])?$/;

/** Who is asking. Trust comes from the socket's address, never from a header. */
export interface Peer {
  readonly address: string;
}

/** The name in a `Host` header, without port, brackets or final dot. */
export function hostNameOf(header: string): string {
  const name = header.startsWith('[') ? header.slice(1, header.indexOf(']')) : header.replace(/\.?(:\d*)?$/, '');
  return name.toLowerCase();
}

function checkedHostName(host: string): string {
  const name = hostNameOf(host.trim());
  if (!hostNamePattern.test(name)) throw new ConfdeskError('invalid', say('access.bad-host-name'), { field: 'host' });
  return name;
}

/** Decides who may use the server. */
export class Access {
  readonly accounts: Accounts;
  readonly trusted: TrustedNetworks;
  readonly gate: Gate;
  readonly contextPaths: ContextPaths;
  /** Where a browser that opens a protocol port is sent, once the console runs. It holds no sign-in. */
  consoleUrl: string | undefined;
  private readonly hosts: Collection<true>;
  private readonly hostsFile = new HostsFile();
  private hostsForThisRun: readonly string[] = [];
  /** Nearly every request names the same host, so the last one found good is not parsed again. */
  private lastAllowedHeader: string | undefined;

  constructor(store: Storage, changes: Changes) {
    this.accounts = new Accounts(store, changes);
    this.trusted = new TrustedNetworks(changes);
    this.gate = new Gate(this.accounts, this.trusted, changes, store.now);
    this.contextPaths = new ContextPaths(store, changes);
    this.hosts = new Collection(store, 'allowed-hosts');
    this.hosts.onChange(() => {
      this.lastAllowedHeader = undefined;
      changes.mark('settings');
    });
  }

  /** Against DNS rebinding: a web page can point its own name at this machine, but not one of these. */
  isHostAllowed(header: string | undefined): boolean {
    // Browsers always send one; some small HTTP/1.0 clients do not.
    if (header === undefined || header === this.lastAllowedHeader) return true;
    const name = hostNameOf(header);
    if (isIP(name) === 0 && !builtInHosts.has(name) && !this.hosts.get(name) && !this.hostsForThisRun.includes(name))
      return this.hostsFile.mapsToLoopback(name);
    this.lastAllowedHeader = header;
    return true;
  }

  /** The names that the user added. */
  allowedHosts(): string[] {
    return [...this.hosts.all().keys()].sort();
  }

  async allowHost(host: string): Promise<void> {
    await this.hosts.update(checkedHostName(host), () => true);
  }

  allowHostsForThisRun(hosts: readonly string[]): void {
    this.hostsForThisRun = [...this.hostsForThisRun, ...hosts.map(checkedHostName)];
  }

  async disallowHost(name: string): Promise<void> {
    await this.hosts.update(name, () => undefined);
  }

  /** For a protocol that has no login. */
  authorize(peer: Peer): void {
    if (!isLoopback(peer.address)) throw localOnly();
  }
}
