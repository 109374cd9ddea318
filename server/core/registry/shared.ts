/**
 * Makes one registry of several nodes'. An instance that a connection keeps alive belongs to the node that holds the
 * connection. One that beats belongs to none, because HTTP SDKs send each beat to any node: every node holds its lease,
 * and tells the others which beats it has heard.
 */
import { isDeepStrictEqual } from 'node:util';
import { serviceId, serviceKeyOf, type Address, type Instance, type ServiceKey } from '../../model/service.ts';
import { fleeting } from '../../storage/collections.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection, type Transaction } from '../collection.ts';
import type { HeartbeatPeers } from './heartbeats.ts';
import type { Registration, Service } from './model.ts';
import { Nodes } from './nodes.ts';
import type { Registry } from './registry.ts';

const defaultRenewalMs = 2500;

interface SharedInstance {
  readonly instance: Instance;
  /** The address that it was registered from. */
  readonly from: string;
}

type Beating = SharedInstance & { readonly key: ServiceKey };

/** What one node's connections have registered for one service. */
interface Connected {
  readonly key: ServiceKey;
  readonly instances: readonly SharedInstance[];
}

/** Slots of other nodes' registrations begin with this. */
const elsewhere = 'node ';
const beatingId = (key: ServiceKey, { ip, port }: Address): string => `${serviceId(key)}\0${ip} ${port}`;
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;
const sharedOf = ({ instance, caller }: Registration): SharedInstance => ({ instance, from: caller.address });

export class SharedRegistry implements HeartbeatPeers {
  readonly nodes: Nodes;
  private readonly connected: Collection<Connected>;
  private readonly beating: Collection<Beating>;
  /** Other nodes' registrations, by the id of their document. */
  private readonly mirrored = new Map<string, Registration[]>();
  private readonly ownKeys = new Map<string, ServiceKey>();
  private readonly knownBeating = new Map<string, Beating>();
  private readonly unsentServices = new Map<string, ServiceKey>();
  private readonly unsentBeating = new Map<string, { readonly value: Beating | undefined }>();
  private readonly heard = new Set<string>();
  private readonly timer: NodeJS.Timeout;
  private isMirroring = false;
  private isSending = false;
  private isRenewing = false;
  private isClosed = false;

  constructor(
    private readonly store: Storage,
    private readonly registry: Registry,
    changes: Changes,
    address: () => string,
    renewalMs = defaultRenewalMs,
  ) {
    this.nodes = new Nodes(store, changes, address);
    this.connected = new Collection(store, fleeting.connected);
    this.beating = new Collection(store, fleeting.beating);
    for (const [id, value] of this.connected.all()) this.mirrorConnected(id, value);
    for (const [id, value] of this.beating.all()) this.mirrorBeating(id, value);
    this.connected.onChange((id, value) => this.mirrorConnected(id, value));
    this.beating.onChange((id, value) => this.mirrorBeating(id, value));
    this.nodes.stored.onChange((id, node) => {
      for (const heard of id === this.nodes.ownId ? [] : (node?.heard ?? [])) {
        const known = this.beating.get(heard);
        if (known) this.mirroring(() => registry.heartbeats.beat(known.key, known.instance));
      }
    });
    registry.services.onChange((service) => {
      if (!this.isMirroring) this.review(service.key);
    });
    registry.heartbeats.peers = this;
    this.timer = setInterval(() => void this.renew(), renewalMs).unref();
  }

  get areOutOfReach(): boolean {
    return this.nodes.isAway;
  }

  changed(key: ServiceKey, address: Address, registration: Registration | undefined): void {
    if (this.isMirroring) return;
    const value = registration && plain({ key: serviceKeyOf(key), ...sharedOf(registration) });
    this.unsentBeating.set(beatingId(key, address), { value });
    this.sendSoon();
  }

  beat(registration: Registration): void {
    if (this.isMirroring) return;
    const { service, instance } = registration;
    this.heard.add(beatingId(service.key, instance));
    // If only this node is cut off, the others let the instance expire meanwhile.
    if (this.areOutOfReach) this.changed(service.key, instance, registration);
  }

  /** A failure needs no report: the store has said why, and the next renewal tries again. */
  async renew(): Promise<void> {
    this.sendSoon();
    if (this.isRenewing || this.isClosed) return;
    this.isRenewing = true;
    const heard = [...this.heard];
    this.heard.clear();
    await this.nodes.renew(heard, (transaction, nodeId) => this.bury(transaction, nodeId)).catch(() => undefined);
    this.isRenewing = false;
  }

  /** Call it before the ports close, or their connections would take their instances with them. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    await this.nodes.leave().catch(() => undefined);
  }

  private review(key: ServiceKey): void {
    this.unsentServices.set(serviceId(key), key);
    this.sendSoon();
  }

  private sendSoon(): void {
    if (this.isSending || this.unsentServices.size + this.unsentBeating.size === 0) return;
    this.isSending = true;
    setImmediate(() => void this.send());
  }

  private async send(): Promise<void> {
    if (this.isClosed) return;
    const [keys, beating] = [[...this.unsentServices.values()], [...this.unsentBeating]];
    this.unsentServices.clear();
    const connected = keys
      .map((key) => [this.ownId(key), ownPartOf(this.registry.services.get(key))] as const)
      .filter(([id, value]) => !isDeepStrictEqual(this.connected.get(id), value));
    try {
      await this.store.write((transaction) => {
        // Without a lease, nobody would remove them if this node died now.
        if (connected.length > 0) this.nodes.ensureLease(transaction);
        for (const [id, value] of connected) this.connected.write(transaction, id, value);
        for (const [id, { value }] of beating) this.beating.write(transaction, id, value);
      });
    } catch {
      for (const key of keys) this.unsentServices.set(serviceId(key), key);
      this.isSending = false;
      return;
    }
    for (const [id, sent] of beating) if (this.unsentBeating.get(id) === sent) this.unsentBeating.delete(id);
    this.isSending = false;
    this.sendSoon();
  }

  private ownId(key: ServiceKey): string {
    return `${this.nodes.ownId} ${serviceId(key)}`;
  }

  private bury(transaction: Transaction, nodeId: string): void {
    for (const id of this.connected.all().keys()) {
      if (id.startsWith(`${nodeId} `)) this.connected.write(transaction, id, undefined);
    }
  }

  private mirroring(change: () => unknown): void {
    this.isMirroring = true;
    try {
      change();
    } finally {
      this.isMirroring = false;
    }
  }

  private mirrorConnected(id: string, value: Connected | undefined): void {
    const { services } = this.registry;
    const [nodeId = ''] = id.split(' ', 1);
    if (nodeId === this.nodes.ownId) {
      // The others may have taken this node for dead.
      const key = this.ownKeys.get(id);
      if (value) this.ownKeys.set(id, value.key);
      else this.ownKeys.delete(id);
      if (key && !value) this.review(key);
      return;
    }
    this.mirroring(() => {
      const registrations = (value?.instances ?? []).flatMap(({ instance, from }, index) =>
        value
          ? services.add(value.key, `${elsewhere}${nodeId} ${index}`, 'connection', instance, { address: from })
          : [],
      );
      for (const earlier of this.mirrored.get(id)?.slice(registrations.length) ?? []) services.drop(earlier);
      if (value) this.mirrored.set(id, registrations);
      else this.mirrored.delete(id);
    });
  }

  private mirrorBeating(id: string, value: Beating | undefined): void {
    const { heartbeats } = this.registry;
    const known = this.knownBeating.get(id);
    if (value) this.knownBeating.set(id, value);
    else this.knownBeating.delete(id);
    // This node's own change is on its way, or is the one that has arrived.
    if (this.unsentBeating.has(id)) return;
    this.mirroring(() => {
      if (value) heartbeats.register(value.key, value.instance, { address: value.from });
      else if (known) heartbeats.deregister(known.key, known.instance);
    });
  }
}

function ownPartOf(service: Service | undefined): Connected | undefined {
  const own = [...(service?.registrations.values() ?? [])].filter(
    ({ lease, slot }) => lease === 'connection' && !slot.startsWith(elsewhere),
  );
  return service && own.length > 0 ? plain({ key: service.key, instances: own.map(sharedOf) }) : undefined;
}
