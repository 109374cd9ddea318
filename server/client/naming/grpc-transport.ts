import { namespaceOf } from '../../model/config-key.ts';
import { splitGroupedName, type ServiceName } from '../../wire/nacos-service-info.ts';
import type { JsonBody } from '../grpc-channel.ts';
import type { Link } from '../link.ts';
import { RpcClient } from '../rpc-client.ts';
import { Bell } from '../timeline.ts';
import { asListing, type NamingEvents, type NamingTransport, type Registration, type Upkeep } from './model.ts';

const redoMs = 3000;

/** Something that the server must be told again on each new connection. */
interface Redo {
  done: boolean;
  run(): Promise<void>;
  lost?(): void;
}

/** Instances and subscriptions live as long as the connection, as in Java 2.5.1. */
export class GrpcNaming implements NamingTransport {
  private readonly rpc: RpcClient;
  private readonly redos = new Set<Redo>();
  private readonly bell: Bell;

  constructor(
    private readonly link: Link,
    private readonly events: NamingEvents,
  ) {
    this.bell = new Bell(link.timeline);
    this.rpc = new RpcClient(link, 'naming', {
      onPush: ({ type, body }) => (type === 'NotifySubscriberRequest' ? this.take(body) : undefined),
      onConnected: () => this.bell.ring(),
      onDisconnected: (error) => {
        for (const redo of this.redos) {
          redo.done = false;
          redo.lost?.();
        }
        events.onFailure(error);
      },
    });
    link.timeline.repeat(
      () => this.redo(),
      () => 0,
    );
  }

  register(registration: Registration): Upkeep {
    const { ip, port, weight = 1, metadata = {} } = registration;
    const send = (type: string): Promise<JsonBody> =>
      this.rpc.request('InstanceRequest', {
        ...this.fields(registration),
        type,
        instance: { ip, port, weight, metadata },
      });
    return this.keep(
      {
        done: false,
        run: () => send('registerInstance').then(() => this.events.onRegistered(registration, true)),
        lost: () => this.events.onRegistered(registration, false),
      },
      () => send('deregisterInstance'),
    );
  }

  subscribe(service: ServiceName): Upkeep {
    const send = (subscribe: boolean): Promise<JsonBody> =>
      this.rpc.request('SubscribeServiceRequest', { ...this.fields(service), subscribe, clusters: '' });
    return this.keep({ done: false, run: async () => void this.take(await send(true)) }, () => send(false));
  }

  close(): void {
    this.rpc.close();
  }

  private keep(redo: Redo, undo: () => Promise<unknown>): Upkeep {
    this.redos.add(redo);
    this.bell.ring();
    return {
      end: async () => {
        this.redos.delete(redo);
        await undo();
      },
    };
  }

  private async redo(): Promise<void> {
    await this.bell.wait(redoMs);
    for (const redo of this.redos) {
      if (redo.done) continue;
      await redo.run().then(
        () => (redo.done = true),
        (error: unknown) => this.events.onFailure(error),
      );
      await this.link.timeline.proceed();
    }
  }

  private take({ serviceInfo }: JsonBody): object {
    const listing = asListing(serviceInfo);
    if (listing) this.events.onListing(splitGroupedName(String(listing.name), listing.groupName), listing);
    return {};
  }

  private fields({ group, name }: ServiceName): object {
    return { namespace: namespaceOf(this.link.namespace), groupName: group, serviceName: name };
  }
}
