import { batchSize } from '../../client/config/cache.ts';
import type { Plan } from './plan.ts';

/** Room for the store, the console and real apps. Running out would fail the server's own writes. */
const reserved = 200;

/** How many sockets simulated clients may open in this process. Windows states no limit. */
export function socketAllowance(): number {
  // Otherwise the report looks up the name of every peer.
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files?: { soft: unknown } } };
  const limit = userLimits?.open_files?.soft;
  return typeof limit === 'number' ? limit - reserved : Infinity;
}

/** The most that one client of this plan has open. */
export function socketsOf({ protocol, keys, register, subscribe }: Plan): number {
  const namingLoops = Number(register !== undefined) + subscribe.length;
  const udpPorts = Math.min(subscribe.length, 1);
  return Math.ceil(keys.length / batchSize) + (protocol === 'grpc' ? Math.min(namingLoops, 1) : namingLoops + udpPorts);
}
