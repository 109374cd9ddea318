import { execSync } from 'node:child_process';
import { batchSize } from '../../client/config/cache.ts';
import type { Plan } from './plan.ts';

/** Room for the store, the console and real apps. Running out would fail the server's own writes. */
const reserved = 200;

/** How many sockets simulated clients may open in this process. Windows states no limit. */
export function socketAllowance(): number {
  if (process.platform === 'win32') return Infinity;
  // The shell inherits this process's limit. Node tells it only in `process.report`, which Electron does not test.
  const limit = Number(execSync('ulimit -n', { encoding: 'utf8' }));
  return Number.isNaN(limit) ? Infinity : limit - reserved;
}

/** The most that one client of this plan has open. */
export function socketsOf({ protocol, keys, register, subscribe }: Plan): number {
  const namingLoops = Number(register !== undefined) + subscribe.length;
  const udpPorts = Math.min(subscribe.length, 1);
  return Math.ceil(keys.length / batchSize) + (protocol === 'grpc' ? Math.min(namingLoops, 1) : namingLoops + udpPorts);
}
