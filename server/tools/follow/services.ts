/** The team's services as the registry's upstream: each is subscribed to at an app's first request. */
import { isDeepStrictEqual } from 'node:util';
import type { Caller, InstanceChoice, UpstreamList, UpstreamServices } from '../../core/registry/model.ts';
import { NotYet } from '../../core/serving.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { describeService, serviceId, serviceKeyOf, type Instance, type ServiceKey } from '../../model/service.ts';
import { maxFollowed } from './configs.ts';
import type { Feed } from './feed.ts';
import { Fetched } from './fetcher.ts';
import { Shelf } from './model.ts';
import type { Team } from './team.ts';

/** Nothing announces a new service, so a list of names is asked for again when it is older than this. */
const namesFreshMs = 5000;

export class FollowedService extends Fetched {
  private pushes = 0;

  constructor(
    private readonly owner: FollowedServices,
    readonly key: ServiceKey,
    public instances: readonly Instance[] | undefined,
  ) {
    super();
  }

  get isRecorded(): boolean {
    return this.instances !== undefined;
  }

  get label(): Message {
    return describeService(this.key);
  }

  async fetch(feed: Feed): Promise<void> {
    const { pushes } = this;
    const instances = await feed.subscribe(this.key);
    // A push can overtake the answer, and is then the later of the two.
    if (pushes === this.pushes) this.take(instances);
  }

  take(instances: readonly Instance[]): void {
    this.pushes++;
    if (JSON.stringify(instances) === JSON.stringify(this.instances)) return;
    this.instances = instances;
    this.owner.taken(this, instances);
  }
}

class ServiceNames extends Fetched {
  fetchedAt = 0;

  constructor(
    private readonly namespace: string,
    readonly label: string,
    public names: readonly string[] | undefined,
    private readonly record: (names: readonly string[]) => void,
  ) {
    super();
  }

  get isRecorded(): boolean {
    return this.names !== undefined;
  }

  async fetch(feed: Feed): Promise<void> {
    const names = (
      await feed.serviceNames(this.namespace, this.label).finally(() => (this.fetchedAt = performance.now()))
    ).sort();
    if (!isDeepStrictEqual(names, this.names)) this.record((this.names = names));
  }
}

export class FollowedServices implements UpstreamServices {
  readonly byId = new Map<string, FollowedService>();
  private readonly groups = new Map<string, ServiceNames>();
  private readonly recordings: Shelf<'services'>;
  private readonly recordedNames: Shelf<'names'>;
  private readonly choices: Shelf<'choices'>;

  constructor(private readonly team: Team) {
    const { core, following } = team;
    this.recordings = new Shelf(core, 'services', following.remote);
    this.recordedNames = new Shelf(core, 'names', following.remote);
    this.choices = new Shelf(core, 'choices', following.remote);
    for (const [id, { key, instances }] of this.recordings.entries())
      if (team.covers(key.namespace)) this.byId.set(id, new FollowedService(this, key, instances));
  }

  keys(): ServiceKey[] {
    return [...this.byId.values()].map(({ key }) => key);
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  listFor(key: ServiceKey, { client }: Caller): UpstreamList | undefined {
    if (!this.team.admits(client)) return undefined;
    const followed = client ? this.follow(key) : this.byId.get(serviceId(key));
    if (!followed && !(client && this.team.covers(key.namespace))) return undefined;
    return { instances: followed?.instances, live: followed?.live === true, choice: this.choiceFor(key) };
  }

  require(key: ServiceKey, orFail: boolean): void {
    this.expect(this.follow(key), orFail);
  }

  names(namespace: string, group: string, { client }: Caller): readonly string[] {
    if (!this.team.admits(client) || !this.team.covers(namespace)) return [];
    const list = this.namesOf(namespace, group);
    if (list && !list.fetching && performance.now() - list.fetchedAt > namesFreshMs) {
      Object.assign(list, { live: false, failure: undefined });
      void this.team.fetcher.fetch(list);
    }
    this.expect(list, true);
    return list?.names ?? [];
  }

  /** Fetches the names afresh. Undefined if the team's server did not give them. */
  async listGroup(namespace: string, group: string): Promise<readonly string[] | undefined> {
    const list = this.namesOf(namespace, group);
    if (list) await this.team.fetcher.fetch(list);
    return list?.live ? list.names : undefined;
  }

  follow(key: ServiceKey): FollowedService | undefined {
    const id = serviceId(key);
    if (this.byId.has(id) || this.byId.size >= maxFollowed || !this.team.covers(key.namespace))
      return this.byId.get(id);
    const followed = new FollowedService(this, serviceKeyOf(key), undefined);
    this.byId.set(id, followed);
    this.team.fetcher.enqueue(followed);
    return followed;
  }

  choiceFor(key: ServiceKey): InstanceChoice {
    return this.choices.get(serviceId(key))?.choice ?? 'auto';
  }

  async choose(key: ServiceKey, choice: InstanceChoice, seen: InstanceChoice): Promise<void> {
    const [{ core }, id] = [this.team, serviceId(key)];
    core.registry.services.checkRoom(key, 0);
    await core.transaction((transaction) => {
      if ((this.choices.read(transaction, id)?.choice ?? 'auto') !== seen)
        throw new ConfdeskError('conflict', say('follow.changed-meanwhile', { subject: describeService(key) }));
      this.choices.write(transaction, id, choice === 'auto' ? undefined : { key: serviceKeyOf(key), choice });
    });
    this.follow(key);
    this.changed(key);
  }

  pushed(key: ServiceKey, instances: readonly Instance[]): void {
    this.byId.get(serviceId(key))?.take(instances);
  }

  taken({ key }: FollowedService, instances: readonly Instance[]): void {
    this.changed(key);
    this.team.record(this.recordings.put(serviceId(key), { key, instances }));
  }

  connectionChanged(): void {
    for (const item of [...this.byId.values(), ...this.groups.values()])
      Object.assign(item, { live: false, failure: undefined, overdue: false, retryAt: 0 });
  }

  retry(): void {
    this.team.fetcher.retry(this.byId.values());
  }

  private changed(key: ServiceKey): void {
    const { services } = this.team.core.registry;
    services.changed(services.ensure(key));
  }

  private expect(item: Fetched | undefined, orFail: boolean): void {
    if (!item) throw new ConfdeskError('throttled', say('follow.too-many', { max: maxFollowed }));
    const pending = this.team.fetcher.pending(item);
    if (pending) throw new NotYet(pending);
    if (orFail && !item.isRecorded) throw this.team.fetcher.unknown(item);
  }

  private namesOf(namespace: string, group: string): ServiceNames | undefined {
    const id = `${namespace}\0${group}`;
    if (!this.groups.has(id) && this.groups.size < maxFollowed) {
      const record = (names: readonly string[]): void => this.team.record(this.recordedNames.put(id, names));
      this.groups.set(id, new ServiceNames(namespace, group, this.recordedNames.get(id), record));
    }
    return this.groups.get(id);
  }
}
