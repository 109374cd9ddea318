import type { Link } from '../../client/link.ts';
import type { Fields } from '../../client/nacos-http.ts';
import { jsonObject } from '../../client/refusal.ts';
import { Timeline } from '../../client/timeline.ts';
import { nameId, tenantOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { serviceId, type Instance, type ServiceKey } from '../../model/service.ts';
import { decodeChanged, encodeListening } from '../../wire/nacos-listening.ts';
import { groupedName } from '../../wire/nacos-service-info.ts';
import {
  instancesIn,
  maxListenBatch,
  namesIn,
  strangeAnswer,
  teamConfigOf,
  type ConfigName,
  type Feed,
  type FeedEvents,
  type Held,
} from './feed.ts';
import type { TeamConfig } from './model.ts';

const holdMs = 30_000;
const servicePauseMs = 3000;
/** Keeps a server that answers every poll at once from being asked in a tight loop. */
const pollPauseMs = 100;

interface Poll {
  readonly namespace: string;
  readonly held: Map<string, Held>;
  request?: AbortController;
}

/** For Nacos 1.x, and for any server whose gRPC port cannot be reached: long polls, and services asked for in turn. */
export class HttpFeed implements Feed {
  readonly protocol = 'http';
  private readonly timeline = new Timeline();
  private readonly polls: Poll[] = [];
  private readonly services = new Map<string, ServiceKey>();

  constructor(
    private readonly link: Link,
    private readonly events: FeedEvents,
  ) {
    this.repeat(() => this.askForServices());
  }

  async read(key: ConfigKey): Promise<TeamConfig | null> {
    const query = { dataId: key.dataId, group: key.group, tenant: tenantOf(key.namespace) || undefined };
    const response = await this.link.http.request({ path: '/v1/cs/configs', query });
    const { status, headers, body } = response;
    if (status === 404 && body.includes('config data not exist')) return null;
    if (status !== 200 && status !== 404) throw this.link.http.refusal(response);
    if (status === 404 || !headers['content-md5']) throw strangeAnswer();
    const stated = {
      md5: headers['content-md5'],
      type: headers['config-type'],
      dataKey: headers['encrypted-data-key'],
    };
    return teamConfigOf(key, body.toString(), stated);
  }

  async listen(namespace: string, held: readonly Held[]): Promise<ConfigName[]> {
    const changed = await this.compare(namespace, held);
    const changedIds = new Set(changed.map(nameId));
    for (const one of held) {
      if (changedIds.has(nameId(one))) continue;
      const poll = this.pollFor(namespace, nameId(one));
      poll.held.set(nameId(one), one);
      poll.request?.abort();
    }
    return changed;
  }

  async subscribe(key: ServiceKey): Promise<Instance[]> {
    const query = { namespaceId: key.namespace, serviceName: groupedName(key), healthyOnly: false };
    const instances = instancesIn(await this.get('/v1/ns/instance/list', query));
    this.services.set(serviceId(key), key);
    return instances;
  }

  async serviceNames(namespaceId: string, groupName: string): Promise<string[]> {
    const query = { namespaceId, groupName, pageNo: 1, pageSize: 2 ** 31 - 1 };
    return namesIn((await this.get('/v1/ns/service/list', query))?.doms);
  }

  close(): void {
    this.timeline.stop();
    for (const { request } of this.polls) request?.abort();
  }

  private repeat(step: () => Promise<void>): void {
    this.timeline.repeat(step, (failure) => {
      this.events.onLost(failure);
      return holdMs;
    });
  }

  private async get(path: string, query: Fields): Promise<Record<string, unknown> | undefined> {
    return jsonObject((await this.link.http.ok({ path, query })).body.toString());
  }

  private async askForServices(): Promise<void> {
    await this.timeline.sleep(servicePauseMs);
    for (const key of this.services.values()) {
      const instances = await this.subscribe(key);
      await this.timeline.proceed();
      this.events.onInstances(key, instances);
    }
  }

  private pollFor(namespace: string, id: string): Poll {
    const own = this.polls.filter((poll) => poll.namespace === namespace);
    const known = own.find(({ held }) => held.has(id)) ?? own.find(({ held }) => held.size < maxListenBatch);
    if (known) return known;
    const poll: Poll = { namespace, held: new Map() };
    this.polls.push(poll);
    this.repeat(() => this.hold(poll));
    return poll;
  }

  private async hold(poll: Poll): Promise<void> {
    const { signal } = (poll.request = new AbortController());
    try {
      const changed = poll.held.size > 0 ? await this.compare(poll.namespace, [...poll.held.values()], signal) : [];
      for (const name of changed) {
        // It is listened to again once its new MD5 is known.
        poll.held.delete(nameId(name));
        this.events.onConfigChanged(name);
      }
    } catch (error) {
      if (signal.aborted && error instanceof ConfdeskError && error.code === 'stopped') return;
      throw error;
    }
    await this.timeline.sleep(pollPauseMs);
  }

  /** With a `signal`, the server holds the request until something changes. */
  private async compare(namespace: string, held: readonly Held[], signal?: AbortSignal): Promise<ConfigName[]> {
    const tenant = tenantOf(namespace);
    const { body } = await this.link.http.ok({
      method: 'POST',
      path: '/v1/cs/configs/listener',
      form: {
        'Listening-Configs': encodeListening(held.map((one) => ({ ...one, tenant }))),
        tenant: tenant || undefined,
      },
      headers: { 'Long-Pulling-Timeout': String(holdMs), ...(!signal && { 'Long-Pulling-Timeout-No-Hangup': 'true' }) },
      timeoutMs: signal && holdMs * 1.5,
      repeatable: true,
      signal,
    });
    const changed = decodeChanged(body.toString());
    if (changed.length === 0 && body.toString().trim() !== '') throw strangeAnswer();
    return changed;
  }
}
