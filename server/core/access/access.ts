import { isIP } from 'node:net';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Store } from '../../storage/embedded/store.ts';
import type { Changes } from '../changes.ts';
import { Collection } from '../collection.ts';
import { Accounts } from './accounts.ts';
import { Gate } from './gate.ts';
import { localOnly } from './grant.ts';

const builtInHosts = new Set(['localhost', 'host.docker.internal']);
const hostNamePattern = /^[a-z0-9_]([a-z0-9_.-]{0,251}[a-z0-9_])?$/;

/** Who is asking. Trust comes from the socket's address, never from a header. */
export interface Peer {
  readonly address: string;
}

export function isLoopback(address: string): boolean {
  return address === '127.0.0.1' || address === '::1' || (address.startsWith('127.') && isIP(address) === 4);
}

/** The name in a `Host` header, without port, brackets or final dot. */
export function hostNameOf(header: string): string {
  const name = header.startsWith('[') ? header.slice(1, header.indexOf(']')) : header.replace(/\.?(:\d*)?$/, '');
  return name.toLowerCase();
}

/** Decides who may use the server. */
export class Access {
  readonly accounts: Accounts;
  readonly gate: Gate;
  private readonly hosts: Collection<true>;
  /** Nearly every request names the same host, so the last one found good is not parsed again. */
  private lastAllowedHeader: string | undefined;

  constructor(store: Store, changes: Changes) {
    this.accounts = new Accounts(store, changes);
    this.gate = new Gate(this.accounts, changes, store.now);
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
    const allowed = isIP(name) !== 0 || builtInHosts.has(name) || this.hosts.get(name) === true;
    if (allowed) this.lastAllowedHeader = header;
    return allowed;
  }

  /** The names that the user added. */
  allowedHosts(): string[] {
    return [...this.hosts.all().keys()].sort();
  }

  async allowHost(host: string): Promise<void> {
    const name = hostNameOf(host.trim());
    if (!hostNamePattern.test(name)) {
      throw new ConfdeskError('invalid', say('access.bad-host-name'), {
        field: 'host',
      });
    }
    await this.hosts.update(name, () => true);
  }

  async disallowHost(name: string): Promise<void> {
    await this.hosts.update(name, () => undefined);
  }

  /** For a protocol that has no login. */
  authorize(peer: Peer): void {
    if (!isLoopback(peer.address)) throw localOnly();
  }
}
