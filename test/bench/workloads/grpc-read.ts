import { dataIds } from '../load/configs.ts';
import { saturate } from '../measure.ts';
import { cpuSeconds } from '../process-usage.ts';
import type { Workload } from '../workload.ts';

const connections = 16;
const streamsPerConnection = 4;

// CPU time rather than a rate, because the generator would limit a server that uses both cores.
export default {
  order: 40,
  metrics: [{ label: 'Server CPU per gRPC read', unit: 'µs', better: 'lower' }],
  async measure(run) {
    const cpu = () => cpuSeconds(run.server.process?.groupId);
    if (cpu() === undefined) return [];
    const contents = await run.http().seed(dataIds);
    const clients = await Promise.all(Array.from({ length: connections }, run.grpc));
    let turn = 0;
    const readers = Array.from({ length: connections * streamsPerConnection }, (_, reader) => () => {
      const index = turn++ % dataIds.length;
      return clients[reader % connections]!.read(dataIds[index]!, contents[index]!);
    });

    await saturate(run.warmupSeconds, readers);
    const before = cpu()!;
    const { steps } = await saturate(run.seconds, readers);
    return [((cpu()! - before) / steps) * 1e6];
  },
} satisfies Workload;
