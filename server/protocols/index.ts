/** The list of protocols. To add one, give it a folder here that exports a descriptor, and name that below. */
import type { Ports } from '../net/ports.ts';
import type { ProtocolDescriptor } from './descriptor.ts';
import { nacos } from './nacos/index.ts';
import { polaris } from './polaris/index.ts';
import { sofa } from './sofa/index.ts';

/** Off until an option, a flag or the console turns them on. Nacos is always on. */
export const optionalProtocols = [polaris, sofa] as const;
const listed = [nacos, ...optionalProtocols] as const;

export type OptionalProtocol = (typeof optionalProtocols)[number];
export type ProtocolId = (typeof listed)[number]['id'];
export type PortOption = (typeof listed)[number]['option'];
export type Protocol = ProtocolDescriptor & { readonly id: ProtocolId; readonly option: PortOption };
export type ProtocolPorts = Readonly<Record<ProtocolId, Ports>>;

export const protocols: readonly Protocol[] = listed;
export const protocolsById = Object.fromEntries(protocols.map((one) => [one.id, one])) as Record<ProtocolId, Protocol>;

/** The base port of each optional protocol, under the name of its option. */
export type OptionalPorts = Readonly<Record<OptionalProtocol['option'], number | undefined>>;

export function optionalPorts(portOf: (protocol: OptionalProtocol) => number | undefined): OptionalPorts {
  return Object.fromEntries(optionalProtocols.map((protocol) => [protocol.option, portOf(protocol)])) as OptionalPorts;
}
