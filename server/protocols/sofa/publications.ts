/** Between the strings that SOFA publishers give, and the registry's instances. */
import type { View } from '../../core/registry/model.ts';
import { describeAddress, instanceDefaults, type Address, type Instance } from '../../model/service.ts';
import { outgoing, type Outgoing } from './connection.ts';
import { long, model } from './hessian.ts';
import type { RecordKey } from './keys.ts';

/** The one data center, which pushes call a segment. */
export const segment = 'DefaultDataCenter';
/** The metadata entry that holds a published string, exactly as it came. */
const dataName = 'sofa.data';
const leadingAddress = /^(?:[a-z][\w+.-]{0,31}:\/\/)?(?:\[([\da-f:.]{2,45})\]|([\w.-]{1,255})):(\d{1,5})(?:[/?#]|$)/i;

/** The string is opaque, but most begin with an address, as SOFARPC's do. */
function addressIn(data: string): Address | undefined {
  const [, ipv6, host, port] = leadingAddress.exec(data) ?? [];
  const ip = ipv6 ?? host;
  return ip !== undefined && Number(port) <= 65_535 ? { ip, port: Number(port) } : undefined;
}

export function toInstances(registId: string, zone: string, peer: string, strings: readonly string[]): Instance[] {
  return strings.map((data, index) => ({
    ...instanceDefaults,
    ...(addressIn(data) ?? { ip: peer, port: 0 }),
    cluster: zone,
    metadata: { [dataName]: data },
    // Keeps equal strings of two publishers apart.
    instanceId: `${registId}#${index}`,
  }));
}

/** What a push says of its subscriber. */
export interface Recipient extends RecordKey {
  readonly registId: string;
  readonly zone: string;
  readonly scope: string;
}

/** SOFA has no word for an unhealthy instance, so those are left out. Other protocols' are given by address. */
function boxesByZone({ instances }: View): Map<string, object[]> {
  const zones = new Map<string, object[]>();
  for (const instance of instances) {
    if (!instance.healthy) continue;
    const boxes = zones.get(instance.cluster) ?? [];
    boxes.push(model('DataBox', { data: instance.metadata[dataName] ?? describeAddress(instance) }));
    zones.set(instance.cluster, boxes);
  }
  return zones;
}

const encodedLists = new WeakMap<View, Buffer>();

/** The list is the message's last field, so that all subscribers share one encoding of it. */
export function receivedData(to: Recipient, view: View, version: number): Outgoing {
  const { dataId, group, instanceId, scope, registId, zone } = to;
  const encodeWith = (data: object | null): Outgoing =>
    outgoing(
      model('ReceivedData', {
        dataId,
        group,
        instanceId,
        segment,
        scope,
        subscriberRegistIds: [registId],
        localZone: zone,
        version: long(version),
        data,
      }),
    );
  const { className, content } = encodeWith(null);
  // A null takes one byte.
  const listAt = content.length - 1;
  const ending = encodedLists.get(view) ?? encodeWith(boxesByZone(view)).content.subarray(listAt);
  encodedLists.set(view, ending);
  return { className, content: content.subarray(0, listAt), ending };
}
