import type { GrpcMessage } from '../../client/grpc-channel.ts';
import { Link } from '../../client/link.ts';
import { RpcClient } from '../../client/rpc-client.ts';
import { tenantOf, type ConfigKey } from '../../model/config-key.ts';
import type { Instance, ServiceKey } from '../../model/service.ts';
import { splitGroupedName } from '../../wire/nacos-service-info.ts';
import {
  instancesIn,
  namesIn,
  strangeAnswer,
  teamConfigOf,
  type ConfigName,
  type Feed,
  type FeedEvents,
  type Held,
} from './feed.ts';
import type { TeamConfig } from './model.ts';

const notFound = 300;

/** One connection for all configs, and one for each namespace's services, whose pushes do not name their namespace. */
export class GrpcFeed implements Feed {
  readonly protocol = 'grpc';
  private readonly link: Link;
  private readonly configs: RpcClient;
  private readonly naming = new Map<string, RpcClient>();

  constructor(
    { options, http }: Link,
    private readonly events: FeedEvents,
  ) {
    this.link = new Link(options, http);
    this.configs = this.connect('config', ({ type, body }) => {
      if (type !== 'ConfigChangeNotifyRequest') return undefined;
      events.onConfigChanged({ dataId: String(body.dataId), group: String(body.group) });
      return {};
    });
  }

  open(): Promise<void> {
    return this.configs.open();
  }

  async read(key: ConfigKey): Promise<TeamConfig | null> {
    const fields = { dataId: key.dataId, group: key.group, tenant: tenantOf(key.namespace) };
    const reply = await this.configs.request('ConfigQueryRequest', fields, notFound);
    // A server that is starting gives the same code, but not in a query's own response.
    if (reply.errorCode === notFound && 'lastModified' in reply) return null;
    if (typeof reply.content !== 'string') throw strangeAnswer();
    return teamConfigOf(key, reply.content, {
      md5: reply.md5,
      type: reply.contentType,
      dataKey: reply.encryptedDataKey,
    });
  }

  async listen(namespace: string, held: readonly Held[]): Promise<ConfigName[]> {
    const configListenContexts = held.map((one) => ({ ...one, tenant: tenantOf(namespace) }));
    const { changedConfigs } = await this.configs.request('ConfigBatchListenRequest', {
      listen: true,
      configListenContexts,
    });
    return Array.isArray(changedConfigs) ? (changedConfigs as ConfigName[]) : [];
  }

  async subscribe({ namespace, group, name }: ServiceKey): Promise<Instance[]> {
    const fields = { namespace, groupName: group, serviceName: name, subscribe: true, clusters: '' };
    return instancesIn((await this.namingIn(namespace).request('SubscribeServiceRequest', fields)).serviceInfo);
  }

  async serviceNames(namespace: string, groupName: string): Promise<string[]> {
    const fields = { namespace, groupName, serviceName: '', pageNo: 1, pageSize: 2 ** 31 - 1 };
    return namesIn((await this.namingIn(namespace).request('ServiceListRequest', fields)).serviceNames ?? []);
  }

  close(): void {
    this.link.timeline.stop();
    for (const rpc of [this.configs, ...this.naming.values()]) rpc.close();
  }

  private namingIn(namespace: string): RpcClient {
    const rpc =
      this.naming.get(namespace) ??
      this.connect('naming', ({ type, body }) => {
        if (type !== 'NotifySubscriberRequest') return undefined;
        const { name, groupName } = body.serviceInfo as { name: string; groupName?: string };
        this.events.onInstances({ namespace, ...splitGroupedName(name, groupName) }, instancesIn(body.serviceInfo));
        return {};
      });
    this.naming.set(namespace, rpc);
    return rpc;
  }

  private connect(module: 'config' | 'naming', onPush: (push: GrpcMessage) => object | undefined): RpcClient {
    return new RpcClient(this.link, module, {
      onPush,
      onConnected: () => undefined,
      onDisconnected: (failure) => this.events.onLost(failure),
    });
  }
}
