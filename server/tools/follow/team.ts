/** One followed server: its connection, who may use it, and the configs and services that come from it. */
import type { NacosHttpOptions } from '../../client/nacos-http.ts';
import { isLoopback } from '../../core/access/access.ts';
import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { reasonFor } from '../../model/errors.ts';
import { say, wordsOf, type Message } from '../../model/messages/message.ts';
import { demoCollection } from '../demo/model.ts';
import { FollowedConfigs } from './configs.ts';
import { Connection, type ConnectionState } from './connection.ts';
import { Fetcher } from './fetcher.ts';
import { Shelf, type Following } from './model.ts';
import { FollowedServices } from './services.ts';

const tickMs = 1000;
/** Every so many ticks, all MD5s are compared again in case a notice was lost, and the time of contact is saved. */
const ticksPerReview = 180;

export class Team {
  readonly connection: Connection;
  readonly fetcher: Fetcher;
  readonly configs: FollowedConfigs;
  readonly services: FollowedServices;
  /** Why the last recording could not be saved. */
  unsaved: Message | undefined;
  /** Resolves once the recordings so far are on disk, or have failed. */
  saving = Promise.resolve();
  private readonly contact: Shelf<'contact'>;
  private lastContactAt: number | undefined;
  private reported: ConnectionState = 'connecting';
  private wasLive = false;
  private readonly ticker: NodeJS.Timeout;

  constructor(
    readonly core: Core,
    public following: Following,
    readonly address: string,
    readonly options: () => Promise<NacosHttpOptions>,
  ) {
    const { remote, namespaces } = following;
    this.contact = new Shelf(core, 'contact', remote);
    this.lastContactAt = this.contact.get('')?.at;
    this.connection = new Connection({
      remote,
      serverId: core.serving.serverId,
      namespace: namespaces[0],
      options,
      onState: () => this.connectionChanged(),
      onConfigChanged: (name) => this.configs.changed(name),
      onInstances: (key, instances) => this.services.pushed(key, instances),
    });
    this.fetcher = new Fetcher(remote, this.connection, () => core.changes.mark('follow'));
    this.configs = new FollowedConfigs(this);
    this.services = new FollowedServices(this);
    let ticks = 0;
    this.ticker = setInterval(() => {
      if (!this.connection.feed) return;
      this.retry();
      if (++ticks % ticksPerReview > 0) return;
      this.configs.listenToAll();
      this.saveContact();
    }, tickMs).unref();
    core.serving.setUpstream(this.configs);
    core.registry.services.setUpstream(this.services);
  }

  /** When the recordings were last known to be the team's present values. */
  get recordedAt(): number | undefined {
    return this.connection.feed ? this.core.now() : this.lastContactAt;
  }

  covers(namespace: string): boolean {
    return coversNamespace(this.core, this.following.namespaces, namespace);
  }

  /** What is fetched with the user's login is for this machine, and for the accounts that the user chose. */
  admits(client: Client | undefined): boolean {
    if (!client) return true;
    const { account, identity } = client;
    return account === undefined ? isLoopback(identity.address) : this.following.accounts.includes(account);
  }

  setAccounts(accounts: readonly string[]): void {
    this.following = { ...this.following, accounts };
    this.core.serving.review();
    this.core.registry.services.setUpstream(this.services);
  }

  /** Serving does not wait for a recording to reach the disk, and goes on if it cannot. */
  record(saving: Promise<void>): void {
    this.saving = saving.then(
      () => void (this.unsaved = undefined),
      (error: unknown) => {
        if (!this.unsaved) this.core.log("The team's values could not be recorded.", error);
        this.unsaved = say('follow.unsaved', { why: reasonFor(error) });
        this.core.changes.mark('follow');
      },
    );
  }

  /** Ends the connection. Until `leave`, what is recorded is still served. */
  close(): void {
    if (this.connection.feed) this.saveContact();
    clearInterval(this.ticker);
    this.connection.close();
    this.fetcher.close();
  }

  /** Gives the keys and services back to the store and the registry. */
  leave(): void {
    this.core.serving.setUpstream(undefined);
    this.core.registry.services.setUpstream(undefined);
  }

  private retry(): void {
    if (!this.connection.feed) return;
    this.configs.retry();
    this.services.retry();
  }

  private saveContact(): void {
    this.lastContactAt = this.core.now();
    this.record(this.contact.put('', { address: this.address, at: this.lastContactAt }));
  }

  private connectionChanged(): void {
    const { state, problem } = this.connection;
    if (state === 'live' || this.wasLive) {
      this.saveContact();
      this.configs.connectionChanged();
      this.services.connectionChanged();
    }
    this.wasLive = state === 'live';
    this.fetcher.connectionChanged();
    this.retry();
    if (problem && state !== this.reported) this.core.log(wordsOf(problem));
    this.reported = state;
    this.core.changes.mark('follow');
  }
}

/** A demo's namespace is this machine's own, and must work whatever the team's server does. */
export function coversNamespace(core: Core, namespaces: readonly string[], namespace: string): boolean {
  return namespaces.length > 0 ? namespaces.includes(namespace) : !core.collection(demoCollection).get(namespace);
}
