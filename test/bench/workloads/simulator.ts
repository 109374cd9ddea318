import { findRunningServer } from '../../../server/cli/running-server.ts';
import type { ConsoleClient } from '../../../server/console/client.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { group } from '../load/configs.ts';
import { HttpClient } from '../load/http-client.ts';
import { percentile } from '../measure.ts';
import { residentMb } from '../process-usage.ts';
import type { Run, Workload } from '../workload.ts';

const count = 5000;
const pushes = 5;
const dataId = 'simulator';

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measureCrowd(run: Run, protocol: 'http' | 'grpc'): Promise<(number | undefined)[]> {
  // A server of its own, so that its memory and its counts are the crowd's alone.
  const server = await run.target.start();
  const publisher = new HttpClient(server.port);
  try {
    // The console comes up a moment after the Nacos port.
    const api = await eventually(async () => (await findRunningServer(server.process!.dataDir))!.api);
    await publisher.publish(dataId);
    const startMs = await timed(async () => {
      await api.simulator.start.mutate({ count, name: 'crowd', protocol, keys: [{ dataId, group }] });
      await untilCalled(api, 1);
    });

    const pushMs = [];
    for (let round = 1; round <= pushes; round++) {
      pushMs.push(await timed(() => publisher.publish(dataId).then(() => untilCalled(api, 1 + round))));
    }
    const memoryMb = residentMb(server.process!.groupId);
    const logged = (await api.clients.log.query({ id: 'sim:crowd-1' })).length;

    const leaveMs = await timed(async () => {
      await api.simulator.remove.mutate({ ids: 'all' });
      await eventually(async () => {
        const { watches } = await api.system.activity.query();
        if (watches > 0) throw new Error(`${watches} watches are left.`);
      });
    });
    return [startMs, percentile(pushMs, 0.5), memoryMb, logged, leaveMs];
  } finally {
    publisher.close();
    await server.stop();
  }
}

/** Without snapshots, the first load is each listener's first call. */
function untilCalled(api: ConsoleClient, times: number): Promise<void> {
  return eventually(async () => {
    const { calls, listening } = await api.simulator.summary.query();
    if (calls === count * times && listening === count) return;
    throw new Error(`${calls} of ${count * times} listener calls were made, and ${listening} clients listen.`);
  });
}

export default {
  order: 125,
  confdeskOnly: true,
  metrics: ['long-polling', 'gRPC'].flatMap((kind) =>
    [
      [`Start 5,000 simulated ${kind} clients`, 'ms'],
      [`A publish reaches them all and they listen again (${kind}), p50`, 'ms'],
      [`Memory of the server and those clients (${kind})`, 'MB'],
      [`Wire log kept for one of them after ${pushes} pushes (${kind})`, 'entries'],
      [`Remove them, until no watch is left (${kind})`, 'ms'],
    ].map(([label, unit]) => ({ label: label!, unit: unit!, better: 'lower' as const })),
  ),
  measure: async (run) => [...(await measureCrowd(run, 'http')), ...(await measureCrowd(run, 'grpc'))],
} satisfies Workload;
