import { readFileSync } from 'node:fs';
import { endianness, networkInterfaces } from 'node:os';
import { AddressRange } from '../../core/access/addresses.ts';

/** The bridges that Docker, Podman and nerdctl make. A bridge that a person named, such as `br-lan`, may lead anywhere. */
const containerBridge = /^(docker\d+|br-[\da-f]{12}|(cni-)?podman\d+|nerdctl\d+)$/;

export interface OwnAddress {
  readonly address: string;
  /** The interface's name. */
  readonly network: string;
  /** The network's addresses, in CIDR form. */
  readonly range: string;
}

/** This machine's addresses beyond loopback. */
export function ownAddresses(): OwnAddress[] {
  const running = Object.entries(networkInterfaces()).flatMap(([network, entries = []]) =>
    entries
      // A link-local IPv6 address works only with a zone, which no SDK or browser takes.
      .filter(({ internal, scopeid }) => !internal && !scopeid)
      .map(({ address, netmask, family, cidr }) => ({
        address,
        network,
        range: family === 'IPv4' ? rangeOf(bytesOf(address), bytesOf(netmask)) : (cidr ?? address),
      })),
  );
  return [...running, ...linuxBridges().filter(({ network }) => !running.some((one) => one.network === network))];
}

/** The private IPv4 networks of this machine's containers. */
export function containerNetworks(): OwnAddress[] {
  return ownAddresses().filter(
    ({ address, network, range }) =>
      containerBridge.test(network) && !address.includes(':') && AddressRange.parse(range)?.isPrivate,
  );
}

/**
 * Node leaves out a bridge that has no container on it. That is the usual state of `docker0` under Compose, whose
 * containers have a bridge of their own and still reach this machine at `docker0`'s address.
 */
function linuxBridges(): OwnAddress[] {
  const routes = readTable('/proc/net/route')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([network = '', , gateway]) => containerBridge.test(network) && gateway === '00000000');
  if (routes.length === 0) return [];
  const local = readTable('/proc/net/fib_trie').match(/[\d.]+(?=\n\s+\/32 host LOCAL)/g) ?? [];
  return routes.flatMap(([network = '', destination = '', , , , , , mask = '']) => {
    const range = rangeOf(bytesOfHex(destination), bytesOfHex(mask));
    const address = local.find((one) => AddressRange.parse(range)?.has(one));
    return address === undefined ? [] : { address, network, range };
  });
}

/** Empty on a system that has no such table. */
function readTable(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

function bytesOf(address: string): number[] {
  return address.split('.').map(Number);
}

function bytesOfHex(hex: string): number[] {
  const bytes = [...Buffer.from(hex, 'hex')];
  return endianness() === 'LE' ? bytes.reverse() : bytes;
}

function rangeOf(address: readonly number[], mask: readonly number[]): string {
  const prefix = mask.reduce((bits, byte) => bits + byte.toString(2).replaceAll('0', '').length, 0);
  return `${address.map((byte, index) => byte & (mask[index] ?? 0)).join('.')}/${prefix}`;
}
