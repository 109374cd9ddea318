import { AdminClient, type ServerInfo } from '../../client/admin/index.ts';
import { readCaFile } from '../../client/ca-file.ts';
import type { NacosHttpOptions } from '../../client/nacos-http.ts';
import { parseProxy, suggestedProxy, type Route } from '../../client/route.ts';
import { atRoot, cleanAddress, parseServerAddresses } from '../../client/server-address.ts';
import type { Collection, Transaction } from '../../core/collection.ts';
import { checkName } from '../../core/configs/validation.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { forgetFollowed } from '../follow/model.ts';
import type { ToolHost } from '../toolbox.ts';
import { Bases } from './bases.ts';
import { failedPushes } from './failed-pushes.ts';

/** Where a remote leads. A page sends back what it showed, and its change is refused if that is no longer so. */
export interface SeenRemote extends Route {
  readonly address: string;
  readonly username?: string;
}

interface StoredRemote extends SeenRemote {
  /** The file that `ca` was read from, to show. It is not read again. */
  readonly caFile?: string;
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
  /** Left out, these two stay as they are. An empty string removes them. */
  readonly caFile?: string;
  readonly proxy?: string;
  /** Whether a new address leads to the same configs. It must be said where versions were agreed with the old one. */
  readonly sameServer?: boolean;
  readonly seen?: SeenRemote;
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

  get(name: string, seen?: SeenRemote): Remote {
    const { secret, ...remote } = found(name, this.stored.get(name), seen);
    const held = secret && this.host.secrets ? 'keychain' : this.passwords.has(name) ? 'memory' : 'missing';
    return { ...remote, name, password: remote.username === undefined ? 'not-needed' : held };
  }

  /** What any client needs to reach this remote, over HTTP or gRPC: its address, login and route. */
  async clientOptions(name: string): Promise<NacosHttpOptions & { serverAddr: string }> {
    const remote = found(name, this.stored.get(name));
    const { address, username, ca, proxy } = remote;
    const password = username === undefined ? undefined : await this.passwordOf(name, remote);
    return { serverAddr: address, username, password, ca, proxy };
  }

  /** The caller closes it. */
  async connect(name: string): Promise<AdminClient> {
    return new AdminClient(await this.clientOptions(name));
  }

  /** Saves only what the server has accepted. A new remote, or one that now names other servers, is read-only. */
  async save(settings: RemoteSettings, mode: 'add' | 'edit'): Promise<Remote> {
    const { name } = settings;
    checkName('name', name, 256);
    const earlier = (current: StoredRemote | undefined): StoredRemote | undefined => {
      if (mode === 'edit') return found(name, current, settings.seen);
      if (current) throw new ConfdeskError('exists', say('remotes.name-taken', { name }), { remote: name });
      return undefined;
    };
    const before = earlier(this.stored.get(name));
    const given = cleanAddress(settings.address);
    const username = settings.username || undefined;
    const earlierNodes = before ? nodesOf(before.address) : [];
    const rootNodes = nodesOf(atRoot(given) ?? given);
    const known = nodesOf(given).map((node, index) =>
      [node, rootNodes[index]].some((one) => earlierNodes.includes(one ?? '')),
    );
    const sameLogin = before?.username === username && known.every(Boolean) ? before : undefined;
    const password = username && (settings.password ?? (await this.passwordOf(name, { ...sameLogin, username })));

    const route = await routeOf(settings, before);
    const admin = new AdminClient({ serverAddr: given, username, password, ...route });
    const server = await admin
      .check()
      .catch((error: unknown) => {
        throw offeringProxy(error, route);
      })
      .finally(() => admin.close());
    const { address = given } = admin;
    const secret = password === undefined ? undefined : ((await this.encrypt(password)) ?? sameLogin?.secret);
    const { core } = this.host;
    await core.transaction((transaction) => {
      const current = earlier(this.stored.read(transaction, name));
      const moved = current !== undefined && !known.some(Boolean);
      const bases = new Bases(core, name);
      const count = moved && settings.sameServer === undefined ? [...bases.keys()].length : 0;
      if (count > 0)
        throw new ConfdeskError('conflict', say('remotes.same-server', { name, count }), { agreed: count });
      const kept = moved && !settings.sameServer ? undefined : current;
      if (!kept) bases.clear(transaction);
      const [writable, namespaces] = [!moved && kept?.writable === true, kept?.namespaces ?? []];
      this.stored.write(transaction, name, { address, username, secret, server, writable, namespaces, ...route });
    });
    if (password === undefined) this.passwords.delete(name);
    else this.passwords.set(name, password);
    core.changes.mark('remotes');
    return this.get(name);
  }

  async setWritable(name: string, writable: boolean, seen?: SeenRemote): Promise<void> {
    await this.stored.update(name, (remote) => ({ ...found(name, remote, seen), writable }));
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
  async remove(name: string, seen?: SeenRemote): Promise<void> {
    const { core } = this.host;
    await core.transaction((transaction) => {
      found(name, this.stored.read(transaction, name), seen);
      forgetFollowed(core, transaction, name);
      this.stored.write(transaction, name, undefined);
      new Bases(core, name).clear(transaction);
      failedPushes(core).write(transaction, name, undefined);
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

function found(name: string, remote: StoredRemote | undefined, seen?: SeenRemote): StoredRemote {
  if (!remote) throw new ConfdeskError('not-found', say('remotes.unknown', { name }), { remote: name });
  if (seen && (['address', 'username', 'ca', 'proxy'] as const).some((field) => seen[field] !== remote[field]))
    throw new ConfdeskError('conflict', say('remotes.edited-meanwhile', { name }), { remote: name });
  return remote;
}

async function routeOf(
  { caFile, proxy }: RemoteSettings,
  before: StoredRemote | undefined,
): Promise<Pick<StoredRemote, 'ca' | 'caFile' | 'proxy'>> {
  return {
    caFile: (caFile ?? before?.caFile) || undefined,
    ca: caFile === undefined ? before?.ca : caFile === '' ? undefined : await readCaFile(caFile),
    proxy: proxy === undefined ? before?.proxy : proxy === '' ? undefined : parseProxy(proxy).name,
  };
}

/** Where a direct connection failed, the error offers a proxy. Its fact `proxy` is the environment's, or empty. */
export function offeringProxy<Failure>(error: Failure, { proxy }: Route): Failure | ConfdeskError {
  if (proxy || !(error instanceof ConfdeskError) || error.code !== 'unreachable') return error;
  if (error.facts.certificate || error.facts.status !== undefined) return error;
  const suggested = suggestedProxy();
  const message = say('remotes.try-proxy', { why: error.reason, proxy: suggested ?? 'HOST:PORT' });
  return new ConfdeskError('unreachable', message, { ...error.facts, proxy: suggested ?? '' }, { cause: error });
}

function nodesOf(address: string): string[] {
  return parseServerAddresses(address).map(({ secure, name, contextPath }) => `${secure} ${name}${contextPath}`);
}
