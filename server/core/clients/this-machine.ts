import { networkInterfaces } from 'node:os';
import { isLoopback } from '../access/access.ts';
import type { ClientIdentity } from './client.ts';

/** Debian maps the host's own name to the second, and Java reports that as its IP. */
const loopbacks = ['127.0.0.1', '127.0.1.1', '::1'];
/** Asking the system costs more than admitting a client, and clients can come in thousands. */
const cachedMs = 5000;

let cache = { at: -Infinity, addresses: [] as string[] };

/** gRPC SDKs state a network card's address even over loopback. A client that states any other poses as another machine. */
export function isOnThisMachine({ ip, address }: ClientIdentity): boolean {
  return isLoopback(address) && (loopbacks.includes(ip) || ownAddresses().includes(ip));
}

function ownAddresses(): readonly string[] {
  if (performance.now() - cache.at < cachedMs) return cache.addresses;
  try {
    const cards = Object.values(networkInterfaces()).flatMap((card) => card ?? []);
    cache = { at: performance.now(), addresses: cards.map(({ address }) => address) };
  } catch {
    // The call needs a file descriptor. Without one, the last answer has to do.
  }
  return cache.addresses;
}
