import { AdminClient, type ServerInfo } from '../../client/admin/index.ts';
import { parseServerAddresses } from '../../client/server-address.ts';
import type { Collection, Transaction } from '../../core/collection.ts';
import { checkName } from '../../core/configs/validation.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { ToolHost } from '../toolbox.ts';
import { Bases } from './bases.ts';

interface StoredRemote {
  readonly address: string;
  readonly username?: string;
  /** The password as the keychain encrypted it, in base64. */
  readonly secret?: string;
  readonly writable: boolean;
  readonly server: ServerInfo;
  /** Those that were pulled or pushed. A comparison covers them unless told otherwise. */
  readonly namespaces: readonly string[];
}

export interface Remote extends Omit<StoredRemote, 'secret'> {
  readonly name: string;
  readonly password: 'not-needed' | 'keychain' | 'memory' | 'missing';
}

export interface RemoteSettings {
  readonly name: string;
  readonly address: string;
  readonly username?: string;
  /** Left out, the one that is held is kept, provided that it would go to the same servers. */
  readonly password?: string;
}

/** The remotes' addresses and logins. A password leaves this class only inside a client. */
export class SavedRemotes {
  private readonly stored: Collection<StoredRemote>;
  private readonly passwords = new Map<string, string>();

  constructor(private readonly host: ToolHost) {
    this.stored = host.core.collection('remotes');
    this.stored.onChange(() => host.core.changes.mark('remotes'));
  }

  list(): Remote[] {
    return [...this.stored.all().keys()].sort().map((name) => this.get(name));
  }

  get(name: string): Remote {
    const { secret, ...remote } = found(name, this.stored.get(name));
    const held = secret && this.host.secrets ? 'keychain' : this.passwords.has(name) ? 'memory' : 'missing';
    return { ...remote, name, password: remote.username === undefined ? 'not-needed' : held };
  }

  /** The caller closes it. */
  async connect(name: string): Promise<AdminClient> {
    const remote = found(name, this.stored.get(name));
    const password = remote.username === undefined ? undefined : await this.passwordOf(name, remote);
    return new AdminClient({ serverAddr: remote.address, username: remote.username, password });
  }

  /** Saves only what the server has accepted. A new remote, or one that now names other servers, is read-only. */
  async save(settings: RemoteSettings, mode: 'add' | 'edit'): Promise<Remote> {
    const { name } = settings;
    checkName('name', name, 256);
    const earlier = (current: StoredRemote | undefined): StoredRemote | undefined => {
      if (mode === 'edit') return found(name, current);
      if (current) throw new ConfdeskError('exists', say('remotes.name-taken', { name }), { remote: name });
      return undefined;
    };
    const before = earlier(this.stored.get(name));
    // A link copied from Nacos's console can carry a token.
    const address = settings.address.replace(/[?#][^,;\s]*/g, '').trim();
    const username = settings.username || undefined;
    const known = nodesOf(address).map((node) => before !== undefined && nodesOf(before.address).includes(node));
    const sameLogin = before?.username === username && known.every(Boolean) ? before : undefined;
    const password = username && (settings.password ?? (await this.passwordOf(name, { ...sameLogin, username })));

    const admin = new AdminClient({ serverAddr: address, username, password });
    const server = await admin.check().finally(() => admin.close());
    const secret = password === undefined ? undefined : ((await this.encrypt(password)) ?? sameLogin?.secret);
    const { core } = this.host;
    await core.transaction((transaction) => {
      const current = earlier(this.stored.read(transaction, name));
      const kept = known.some(Boolean) ? current : undefined;
      if (!kept) new Bases(core, name).clear(transaction);
      const { writable = false, namespaces = [] } = kept ?? {};
      this.stored.write(transaction, name, { address, username, secret, server, writable, namespaces });
    });
    if (password === undefined) this.passwords.delete(name);
    else this.passwords.set(name, password);
    core.changes.mark('remotes');
    return this.get(name);
  }

  async setWritable(name: string, writable: boolean): Promise<void> {
    await this.stored.update(name, (remote) => ({ ...found(name, remote), writable }));
  }

  /** Also fails a transaction whose remote was removed or moved while it was being prepared. */
  follow(transaction: Transaction, { name, address }: Remote, namespaces: readonly string[]): void {
    const remote = found(name, this.stored.read(transaction, name));
    if (remote.address !== address) throw new ConfdeskError('conflict', say('remotes.edited-meanwhile', { name }));
    const added = namespaces.filter((id) => !remote.namespaces.includes(id));
    if (added.length === 0) return;
    this.stored.write(transaction, name, { ...remote, namespaces: [...remote.namespaces, ...new Set(added)].sort() });
  }

  /** The configs that were pulled stay. */
  async remove(name: string): Promise<void> {
    const { core } = this.host;
    await core.transaction((transaction) => {
      found(name, this.stored.read(transaction, name));
      this.stored.write(transaction, name, undefined);
      new Bases(core, name).clear(transaction);
    });
    this.passwords.delete(name);
  }

  private async passwordOf(name: string, { username, secret, address }: Partial<StoredRemote>): Promise<string> {
    const held = address === undefined ? undefined : this.passwords.get(name);
    const password = held ?? (secret && (await this.host.secrets?.decrypt(Buffer.from(secret, 'base64')).catch(none)));
    if (password !== undefined) return password;
    const message = say('remotes.needs-password', { username: username ?? '', name });
    throw new ConfdeskError('denied', message, { remote: name, needsPassword: true });
  }

  /** A locked keychain is as good as none: the password then stays in memory, and the list says so. */
  private async encrypt(password: string): Promise<string | undefined> {
    return (await this.host.secrets?.encrypt(password).catch(none))?.toString('base64');
  }
}

const none = (): undefined => undefined;

function found(name: string, remote: StoredRemote | undefined): StoredRemote {
  if (!remote) throw new ConfdeskError('not-found', say('remotes.unknown', { name }), { remote: name });
  return remote;
}

function nodesOf(address: string): string[] {
  return parseServerAddresses(address).map(({ secure, name, contextPath }) => `${secure} ${name}${contextPath}`);
}
