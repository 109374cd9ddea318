import type { Client } from '../../core/clients/client.ts';
import { tickMs } from '../../core/registry/model.ts';
import type { Session } from '../../core/registry/session.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Instance } from '../../model/service.ts';
import { toFailure } from '../failures.ts';
import { tracedPush, tracePush } from '../wire-log.ts';
import { configuratorsOf } from './configurators.ts';
import { outgoing, type BoltConnection } from './connection.ts';
import { long, model } from './hessian.ts';
import { dataInfoId, toServiceKey, type RecordKey } from './keys.ts';
import { receivedData, type Recipient } from './publications.ts';

export const maxRegistrations = 10_000;
/** SOFARegistry 5.4's `datumTimeToLiveSec`. */
export const leaseMs = 900_000;

/** A publisher, a subscriber or a configurator. */
interface Registration {
  end(): void;
  /** Sends again what was never acknowledged. */
  retry?(): void;
  /** Takes a publisher's instances out of the registry, or puts them back. */
  readonly setListed?: (listed: boolean) => void;
}

/** All that one connection has registered, by registId. Registering an id again replaces what it stood for. */
export class Registrations {
  private readonly byId = new Map<string, Registration>();
  /** Since the publishers' lease was last renewed. */
  private unrenewedMs = 0;

  constructor(
    private readonly connection: BoltConnection,
    readonly client: Client,
  ) {
    connection.onClose(() => this.byId.forEach((_, registId) => this.unregister(registId)));
  }

  publish(registId: string, key: RecordKey, instances: readonly Instance[]): void {
    this.register(registId, () => {
      const session = this.openSession();
      const setListed = (listed: boolean): void => session.publish(toServiceKey(key), listed ? instances : []);
      setListed(true);
      return { end: () => session.close(), setListed };
    });
    this.renew();
  }

  subscribe(subscriber: Recipient): void {
    const { connection, client } = this;
    const { core } = connection;
    const key = toServiceKey(subscriber);
    this.register(subscriber.registId, () => {
      const session = this.openSession();
      const push = tracedPush(core, client, 'ReceivedData', key, (view) =>
        connection.push(receivedData(subscriber, view, core.registry.services.stamp())),
      );
      let acknowledged = true;
      const zones = subscriber.scope === 'zone' ? [subscriber.zone] : [];
      session.subscribe(key, zones, async (view) => (acknowledged = await push(view)));
      // The answer to a registration holds no list.
      session.pushAnew(key);
      return {
        end: () => session.close(),
        retry() {
          if (!acknowledged) session.pushAnew(key);
        },
      };
    });
  }

  watch(registId: string, key: RecordKey): void {
    const { connection, client } = this;
    const { core } = connection;
    const configurators = configuratorsOf(core);
    // Not the record's version: a client ignores all but higher ones, and a record can be removed and put with any.
    let version = 0;
    const send = (data: string | undefined): ReturnType<BoltConnection['push']> => {
      version = Math.max(version + 1, core.now());
      const dataBox = data === undefined ? null : model('DataBox', { data });
      const fields = { ...key, configuratorRegistIds: [registId], dataBox, version: long(version) };
      return connection.push(outgoing(model('ReceivedConfigData', fields)));
    };
    this.register(registId, () => {
      const configurator = configurators.add({
        key,
        client,
        push(record) {
          const id = dataInfoId(key);
          const subject = record
            ? say('services.sofa-note-record', { id, version: String(record.version) })
            : say('services.sofa-note-no-record', { id });
          return tracePush(core, client, 'ReceivedConfigData', subject, () => send(record?.data));
        },
      });
      return {
        end: () => configurators.remove(configurator),
        retry() {
          if (configurator.state === 'unacknowledged') configurators.pushAnew(configurator);
        },
      };
    });
  }

  unregister(registId: string): void {
    this.byId.get(registId)?.end();
    this.byId.delete(registId);
  }

  retry(): void {
    for (const registration of this.byId.values()) registration.retry?.();
  }

  /** SOFA clients send no renewals: the server renews for them, for as long as that switch is on. */
  tick(): void {
    const { renewal, expiry } = this.connection.core.switches.state;
    if (renewal) this.renew();
    else if (this.unrenewedMs >= leaseMs) return;
    // Nothing ages while expiry is off, so there is a full lease when it comes back on.
    else if ((this.unrenewedMs = expiry ? this.unrenewedMs + tickMs : 0) >= leaseMs) this.setListed(false);
  }

  private renew(): void {
    if (this.unrenewedMs >= leaseMs) this.setListed(true);
    this.unrenewedMs = 0;
  }

  private setListed(listed: boolean): void {
    const { client } = this;
    const { core } = this.connection;
    const publishers = [...this.byId.values()].filter(({ setListed }) => setListed);
    if (publishers.length === 0) return;
    const exchange = core.trace.begin(client, 'other', 'Lease');
    exchange.note = say(listed ? 'services.sofa-note-renewed' : 'services.sofa-note-expired');
    exchange.outcome = listed ? 'ok' : 'failed';
    try {
      for (const publisher of publishers) publisher.setListed?.(listed);
    } catch (error) {
      // The registry has filled up meanwhile. A client that is cut off registers again until there is room.
      Object.assign(exchange, { outcome: 'refused', note: toFailure(error, core.log).reason });
      this.connection.close();
    }
    core.trace.finish(client, exchange, undefined);
  }

  /** If `begin` throws, the earlier registration stays. */
  private register(registId: string, begin: () => Registration): void {
    if (!this.byId.has(registId) && this.byId.size >= maxRegistrations)
      throw new ConfdeskError('too-large', say('services.sofa-too-many-registrations', { max: maxRegistrations }));
    const registration = begin();
    this.unregister(registId);
    this.byId.set(registId, registration);
  }

  /** One for each registration, since a client may publish or subscribe to one service several times. */
  private openSession(): Session {
    return this.connection.core.registry.openSession({ address: this.connection.address, client: this.client });
  }
}
