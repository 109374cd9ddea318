import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const grpcOffset = 1000;

/** A port is free again while its server restarts, and must not go to a test that runs beside that one. */
const handedOut = new Set<number>();

/**
 * A loopback port that is free together with its gRPC and console ports (+1000, +2000). It lies below the range that
 * systems give to outgoing connections, so none of those takes it while a server restarts.
 */
export function freeNacosPort(): Promise<number> {
  return freePorts([0, grpcOffset, 2 * grpcOffset]);
}

/** The same, for ports at other distances. */
export async function freePorts(offsets: number[]): Promise<number> {
  for (;;) {
    const port = randomInt(12_000, 30_000);
    const ports = offsets.map((offset) => port + offset);
    if (ports.some((each) => handedOut.has(each))) continue;
    for (const each of ports) handedOut.add(each);
    const free = await Promise.all(ports.map(isFree));
    if (free.every(Boolean)) return port;
  }
}

async function isFree(port: number): Promise<boolean> {
  const probe = createServer().listen(port, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error: any) {
    if (error.code === 'EADDRINUSE' || error.code === 'EACCES') return false;
    throw error;
  }
  await once(probe.close(), 'close');
  return true;
}

/** The port of `127.0.0.1:PORT` or `localhost:PORT`. Tests and benchmarks write freely, so other hosts are refused. */
export function loopbackPort(address: string): number {
  const port = Number(/^(?:127\.0\.0\.1|localhost):(\d+)$/.exec(address)?.[1]);
  if (port >= 1 && port + grpcOffset <= 65_535) return port;
  throw new Error(`"${address}" is not a loopback address and port. Write it like 127.0.0.1:8848.`);
}
