import { isIPv4 } from 'node:net';
import { ownAddresses } from './interfaces.ts';

/** Bridges of containers and virtual machines, and VPNs: a phone in the room is unlikely to be on one. */
const virtualInterface =
  /^(docker|podman|cni-|nerdctl|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|utun|tun|tap|wg|tailscale|zt)/i;

export const everyIPv4Address = '0.0.0.0';
const everyAddress = '::';

export interface NetworkAddress {
  readonly address: string;
  /** The interface's name. */
  readonly network: string;
}

/**
 * This machine's addresses that `host` stands for, the likeliest to reach teammates first. `0.0.0.0` leaves IPv6 out,
 * since those addresses are often open to the whole internet.
 */
export function addressesFor(host: string): NetworkAddress[] {
  const found = ownAddresses()
    .sort((a, b) => Number(virtualInterface.test(a.network)) - Number(virtualInterface.test(b.network)))
    .filter(
      ({ address }) => host === address || host === everyAddress || (host === everyIPv4Address && isIPv4(address)),
    )
    .map(({ address, network }) => [address, { address, network }] as const);
  return [...new Map(found).values()];
}

export function isWildcard(host: string): boolean {
  return host === everyIPv4Address || host === everyAddress;
}
