/** A server in a process of its own, which answers each message from its parent with what it is using. */
import { createHook } from 'node:async_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../../server/index.ts';
import { bytesInFlight } from '../../server/net/memory-budget.ts';

// Node's own list of resources leaves out timers that are unreferenced.
const timers = new Set<number>();
createHook({
  init: (id, type) => void (type === 'Timeout' && timers.add(id)),
  destroy: (id) => void timers.delete(id),
}).enable();

const { core, port, grpcPort, polarisPort, consolePort, consoleToken } = await startServer(JSON.parse(process.argv[2]));

function usage() {
  // The second collection frees what the first one's finalizers let go.
  gc!();
  gc!();
  const { heapUsed, external, rss } = process.memoryUsage();
  const megabytes = (bytes: number) => Math.round(bytes / 1e5) / 10;
  return {
    heapMb: megabytes(heapUsed),
    externalMb: megabytes(external),
    residentMb: megabytes(rss),
    peakResidentMb: megabytes(process.resourceUsage().maxRSS * 1024),
    open: {
      timers: timers.size,
      sockets: process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length,
      watches: core.hub.size,
      attachedClients: core.clients.list().filter(({ attachments }) => attachments > 0).length,
      instances: core.registry.services.list().reduce((sum, { registrations }) => sum + registrations.size, 0),
      bytesInFlight: bytesInFlight(),
    },
  };
}

export type Usage = ReturnType<typeof usage>;

// Destroyed timers are reported a turn late.
process.on('message', async ({ afterMs }: { afterMs?: number }) => {
  if (afterMs) await sleep(afterMs).then(() => nextTurn());
  process.send!(usage());
});
process.on('disconnect', () => process.exit());
process.send!({ port, grpcPort, polarisPort, consolePort, consoleToken });
