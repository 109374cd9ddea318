import { networkInterfaces } from 'node:os';

/** Bridges of containers and virtual machines, and VPNs: a phone in the room is unlikely to be on one. */
const virtualInterface = /^(docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|utun|tun|tap|wg|tailscale|zt)/i;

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
  const found = Object.entries(networkInterfaces())
    .sort(([a], [b]) => Number(virtualInterface.test(a)) - Number(virtualInterface.test(b)))
    .flatMap(([network, entries = []]) =>
      entries
        // A link-local IPv6 address works only with a zone, which no SDK or browser takes.
        .filter(({ internal, scopeid }) => !internal && !scopeid)
        .filter(
          ({ address, family }) =>
            host === address || host === everyAddress || (host === everyIPv4Address && family === 'IPv4'),
        )
        .map(({ address }) => [address, { address, network }] as const),
    );
  return [...new Map(found).values()];
}

export function isWildcard(host: string): boolean {
  return host === everyIPv4Address || host === everyAddress;
}
