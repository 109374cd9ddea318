/** Turns following on and off. At most one server is followed at a time. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection } from '../../core/collection.ts';
import { checkName } from '../../core/configs/validation.ts';
import { keyId, maxKeyLengths, namespaceOf, sayKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Turns } from '../../runtime/turns.ts';
import { Remotes } from '../remotes/index.ts';
import type { SeenRemote } from '../remotes/saved-remotes.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { findClashes, type Clash, type Clashes } from './clashes.ts';
import { Connection } from './connection.ts';
import {
  followedBefore,
  followingCollection,
  followingId,
  recordedKinds,
  renameFollowed,
  Shelf,
  type Following,
} from './model.ts';
import { Overrides, overridesKind } from './overrides.ts';
import { sharesNode, sourceOf, type AmbientLogin, type Source } from './source.ts';
import { Team } from './team.ts';

/** How long `serve --follow` waits to see whether it closes a ring. Apps are served meanwhile. */
const firstAttemptMs = 3000;

export interface FollowRequest {
  readonly remote: string;
  /** Empty means all. */
  readonly namespaces: readonly string[];
  readonly seen?: SeenRemote;
}

export class Follow implements Tool {
  team: Team | undefined;
  /** False while it is `serve --follow` that follows, for this run only. */
  lasting = false;
  private readonly stored: Collection<Following>;
  private readonly remotes: Remotes;
  private readonly turns = new Turns();
  private readonly login: AmbientLogin = {
    username: process.env.NACOS_USERNAME || undefined,
    password: process.env.NACOS_PASSWORD,
  };
  private lastOptions = '';
  private closed = false;
  private readonly unsubscribe: () => void;

  constructor(private readonly host: ToolHost) {
    const { core, tools } = host;
    this.stored = core.collection(followingCollection);
    this.remotes = tools.get(Remotes);
    this.unsubscribe = core.changes.subscribe((topic) => {
      if (topic === 'remotes' && this.team) this.inBackground(() => this.reviewRemote());
    });
    // A new account must not inherit what a removed one of that name was allowed.
    core.collection('accounts').onChange((username, account) => {
      if (!account) this.inBackground(() => this.setShared(username, false));
    });
  }

  /** The followed server. Throws if there is none. */
  get current(): Team {
    if (!this.team) throw new ConfdeskError('not-found', say('follow.off'));
    return this.team;
  }

  get overrides(): Overrides {
    return new Overrides(this.current);
  }

  /** At the server's start, before any port opens: follows `given` for this run, or else what was switched on. */
  async resume(given: string | undefined, limit: readonly string[]): Promise<void> {
    const stored = this.stored.get(followingId);
    const source = this.sourceOf({ remote: given ?? stored?.remote ?? '', namespaces: limit });
    const earlier = stored?.remote === source.remote ? stored : undefined;
    const namespaces = limit.length > 0 ? limit.map(namespaceOf) : (earlier?.namespaces ?? []);
    await this.install(source, {
      accounts: [],
      since: this.host.core.now(),
      ...earlier,
      remote: source.remote,
      namespaces,
    });
    this.lasting = earlier !== undefined;
  }

  /** After `resume`, once the ports are open, since the ring may lead to them. It then fails a `--follow`. */
  async connect(): Promise<void> {
    const { connection } = this.current;
    connection.open();
    if (this.lasting) return;
    await Promise.race([connection.attempted, sleep(firstAttemptMs, undefined, { ref: false })]);
    refuseRing(connection);
  }

  /** Which local configs the team's would stand in front of. It changes nothing. */
  preview(request: FollowRequest): Promise<Clashes & Pick<Connection, 'problem'>> {
    return this.tryOut(request, async ({ feed, problem }) => ({
      ...(await findClashes(this.host.core, request.namespaces, feed)),
      problem,
    }));
  }

  /** `keep` holds rows of the preview, whose local text becomes an override. */
  start(request: FollowRequest, keep: readonly Clash[]): Promise<void> {
    return this.turns.take(async () => {
      const { core } = this.host;
      if (this.team) throw new ConfdeskError('conflict', say('follow.already', this.team.following));
      await this.tryOut(request, () => Promise.resolve());
      const source = this.sourceOf(request);
      const following = { remote: source.remote, namespaces: request.namespaces, accounts: [], since: core.now() };
      const overrides = new Shelf(core, 'overrides', source.remote);
      await core.transaction((transaction) => {
        this.remotes.saved.get(request.remote, request.seen);
        for (const { key, localMd5, teamMd5: replacedMd5 } of keep) {
          const formal = core.configs.get(key)?.formal;
          if (formal?.md5 !== localMd5)
            throw new ConfdeskError('conflict', say('follow.changed-meanwhile', { subject: sayKey(key) }));
          const earlier = overrides.read(transaction, keyId(key));
          if (earlier?.whole) throw new ConfdeskError('conflict', say('follow.whole-exists', { subject: sayKey(key) }));
          if (formal.encryptedDataKey)
            throw new ConfdeskError('invalid', say('follow.keep-encrypted', { subject: sayKey(key) }));
          overrides.write(transaction, keyId(key), {
            key,
            keys: [],
            ...earlier,
            whole: { content: core.configs.text(formal), replacedMd5 },
          });
        }
        this.stored.write(transaction, followingId, following);
      });
      await this.install(source, following);
      this.current.connection.open();
      this.lasting = true;
    });
  }

  /** Overrides stay for the next time. So do the recordings, unless they are to be forgotten. */
  stop(remote: string, forgetRecordings: boolean): Promise<void> {
    return this.turns.take(async () => {
      const team = this.current;
      if (team.following.remote !== remote) throw new ConfdeskError('conflict', say('follow.already', team.following));
      if (this.lasting) await this.stored.update(followingId, () => undefined);
      this.retire();
      team.leave();
      this.host.core.changes.mark('follow');
      if (forgetRecordings) await this.forgetRecordings(remote);
    });
  }

  /** Lets one account on another machine read what this machine reads, or ends that. */
  share(remote: string, username: string, shared: boolean): Promise<void> {
    return this.turns.take(() => {
      const { following } = this.current;
      if (following.remote !== remote) throw new ConfdeskError('conflict', say('follow.already', following));
      if (shared && !this.host.core.access.accounts.list().some((account) => account.username === username))
        throw new ConfdeskError('not-found', say('access.no-account', { username }));
      return this.setShared(username, shared);
    });
  }

  /** The recordings go on being served until the ports close, so that no app meets a leftover or a 404. */
  async close(): Promise<void> {
    this.closed = true;
    this.unsubscribe();
    await this.turns.take(() => {
      this.retire();
      return Promise.resolve();
    });
  }

  private sourceOf({ remote, namespaces }: FollowRequest): Source {
    if (this.host.core.storageStatus().database) throw new ConfdeskError('invalid', say('storage.mysql.no-following'));
    for (const namespace of namespaces) checkName('namespace', namespace, maxKeyLengths.namespace);
    return sourceOf(this.remotes.saved, remote, this.login);
  }

  private async tryOut<Result>(
    request: FollowRequest,
    use: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    this.remotes.saved.get(request.remote, request.seen);
    const { serverId } = this.host.core.serving;
    const connection = new Connection({ ...this.sourceOf(request), serverId, namespace: request.namespaces[0] });
    try {
      connection.open();
      await connection.attempted;
      refuseRing(connection);
      return await use(connection);
    } finally {
      connection.close();
    }
  }

  private async install(source: Source, following: Following): Promise<void> {
    const { core } = this.host;
    // An address list that gained a node, or was saved under a name, is the same server and must keep its overrides.
    const names = [source.remote, ...this.remotes.saved.list().map(({ name }) => name)];
    const earlier = followedBefore(core).find(
      ({ remote, address }) => !names.includes(remote) && sharesNode(address, source.address),
    );
    if (earlier)
      await core.transaction((transaction) => renameFollowed(core, transaction, earlier.remote, source.remote));
    const recordedFrom = new Shelf(core, 'contact', source.remote).get('')?.address;
    if (recordedFrom !== undefined && !sharesNode(recordedFrom, source.address))
      await this.forgetRecordings(source.remote);
    this.lastOptions = await optionsText(source);
    this.team = new Team(core, following, source.address, () => source.options());
    core.changes.mark('follow');
  }

  private retire(): void {
    this.team?.close();
    this.team = undefined;
    this.host.core.plans.forget(overridesKind);
  }

  private forgetRecordings(remote: string): Promise<void> {
    const { core } = this.host;
    return core.transaction((transaction) => {
      for (const kind of recordedKinds) new Shelf(core, kind, remote).clear(transaction);
    });
  }

  /** Starts afresh if the followed remote has a new address, login or route. */
  private async reviewRemote(): Promise<void> {
    const { team } = this;
    const source = team && this.sourceOf(team.following);
    if (!team || source?.remote !== team.following.remote || (await optionsText(source)) === this.lastOptions) return;
    team.close();
    this.host.core.plans.forget(overridesKind);
    await team.saving;
    await this.install(source, team.following);
    this.current.connection.open();
  }

  private async setShared(username: string, shared: boolean): Promise<void> {
    const change = (accounts: readonly string[]): string[] => [
      ...accounts.filter((name) => name !== username),
      ...(shared ? [username] : []),
    ];
    // Taking the right away also applies to a switch that this run's `--follow` stands in front of.
    if (this.lasting || !shared)
      await this.stored.update(followingId, (stored) => stored && { ...stored, accounts: change(stored.accounts) });
    this.team?.setAccounts(change(this.team.following.accounts));
    this.host.core.changes.mark('follow');
  }

  private inBackground(work: () => Promise<void>): void {
    this.turns
      .take(async () => (this.closed ? undefined : work()))
      .catch((error: unknown) => this.host.core.log('Following could not take in a change of its settings.', error));
  }
}

function optionsText(source: Source): Promise<string> {
  return source.options().then(JSON.stringify, () => source.address);
}

function refuseRing({ state, problem }: Connection): void {
  if (state === 'ring' && problem) throw new ConfdeskError('invalid', problem);
}
