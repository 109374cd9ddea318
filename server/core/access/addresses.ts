import { isIP } from 'node:net';

export function isLoopback(address: string): boolean {
  return address === '127.0.0.1' || address === '::1' || (address.startsWith('127.') && isIP(address) === 4);
}
