import { dataIds } from '../load/configs.ts';
import { saturate } from '../measure.ts';
import { cpuSeconds } from '../process-usage.ts';
import type { Workload } from '../workload.ts';

export default {
  order: 25,
  metrics: [
    { label: 'HTTP publishes by one writer', unit: 'per second', better: 'higher' },
    { label: 'Server CPU for each of those', unit: 'µs', better: 'lower' },
  ],
  async measure(run) {
    const client = run.http();
    let turn = 0;
    const publish = () => client.publish(dataIds[turn++ % dataIds.length]!);
    const cpu = () => cpuSeconds(run.server.process?.groupId);

    await saturate(run.warmupSeconds, [publish]);
    const before = cpu();
    const { steps, perSecond } = await saturate(run.seconds, [publish]);
    const cpuMicros = before === undefined ? undefined : ((cpu()! - before) / steps) * 1e6;
    await client.readSoon('last', await client.publish('last'));
    return [perSecond, cpuMicros];
  },
} satisfies Workload;
