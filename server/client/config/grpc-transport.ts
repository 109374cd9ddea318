import { md5Of } from '../../runtime/md5.ts';
import { groupKey } from '../../wire/nacos-listening.ts';
import type { GrpcMessage, JsonBody } from '../grpc-channel.ts';
import type { Link } from '../link.ts';
import { RpcClient } from '../rpc-client.ts';
import type { ConfigCache } from './cache.ts';
import type { ConfigFiles } from './files.ts';
import { GrpcListen } from './grpc-listen.ts';
import type { ConfigName, ConfigTransport, Publication, ServedConfig } from './model.ts';

const notFound = 300;

/** One connection for each batch of keys. The first also carries reads and writes. */
export class GrpcTransport implements ConfigTransport {
  private readonly connections: RpcClient[] = [];
  private readonly loops: GrpcListen[] = [];

  constructor(
    private readonly link: Link,
    private readonly cache: ConfigCache,
    private readonly files: ConfigFiles | undefined,
  ) {}

  async query(name: ConfigName): Promise<ServedConfig | undefined> {
    const connection = this.connection(this.cache.find(name)?.batch ?? 0);
    const reply = await connection.request('ConfigQueryRequest', this.fields(name), notFound);
    if (reply.errorCode === notFound) return undefined;
    const text = (field: unknown): string | undefined => (typeof field === 'string' ? field : undefined);
    return {
      content: text(reply.content) ?? '',
      type: text(reply.contentType) ?? 'text',
      encryptedDataKey: text(reply.encryptedDataKey),
    };
  }

  async publish(name: ConfigName, { content, casMd5, type, encryptedDataKey }: Publication): Promise<void> {
    const fields = { ...this.fields(name), content, casMd5, additionMap: { type, encryptedDataKey } };
    await this.connection(0).request('ConfigPublishRequest', fields);
  }

  async remove(name: ConfigName): Promise<void> {
    await this.connection(0).request('ConfigRemoveRequest', this.fields(name));
  }

  entriesChanged(): void {
    for (const [index, batch] of this.cache.batches.entries()) {
      (this.loops[index] ??= new GrpcListen(this.link, this.cache, batch, this.connection(index))).ring();
    }
  }

  checkNow(): void {
    for (const loop of this.loops) loop.syncAllNow();
  }

  close(): void {
    this.connections.forEach((connection) => connection.close());
  }

  private fields({ dataId, group }: ConfigName): object {
    return { dataId, group, tenant: this.link.namespace };
  }

  private connection(batch: number): RpcClient {
    return (this.connections[batch] ??= new RpcClient(this.link, 'config', {
      onPush: (push) => this.onPush(push),
      onConnected: () => this.loops[batch]?.reconnected(),
      onDisconnected: (error, forMs) => this.cache.report({ phase: 'connecting', forMs, error }),
    }));
  }

  private onPush({ type, body }: GrpcMessage): object | undefined {
    if (type === 'ClientConfigMetricRequest') return this.metrics(body);
    if (type !== 'ConfigChangeNotifyRequest') return undefined;
    const entry = this.cache.find({ dataId: String(body.dataId), group: String(body.group) });
    if (entry) {
      entry.notified = true;
      entry.consistent = false;
      this.loops[entry.batch]?.ring();
    }
    return {};
  }

  /** The server may ask a Java client what it holds in memory and on disk. */
  private metrics({ metricsKeys }: JsonBody): object {
    const entries = this.cache.batches.flatMap((batch) => [...batch]);
    const tenant = this.link.namespace;
    const byKey = new Map(
      entries.map((entry) => [groupKey({ dataId: entry.dataId, group: entry.group, tenant }), entry]),
    );
    const values = (metricsKeys as { type: string; key: string }[]).flatMap(({ type, key }): [string, string][] => {
      const entry = byKey.get(key);
      const config = entry && (type === 'cacheData' ? entry.config : this.files?.readSnapshot(entry));
      return config ? [[`MetricsKey{type='${type}', key='${key}'}`, `${config.content}:${md5Of(config.content)}`]] : [];
    });
    const report = {
      listenConfigSize: String(this.cache.size),
      clientVersion: this.link.clientVersion('grpc'),
      snapshotDir: this.files?.root,
      metricValues: Object.fromEntries(values),
    };
    return { metrics: { [this.link.options.simulatedId ?? 'confdesk']: JSON.stringify(report) } };
  }
}
