import { percentile } from '../measure.ts';
import type { Workload } from '../workload.ts';

export default {
  order: 10,
  metrics: [{ label: 'Spawn to first write and read', unit: 'ms', better: 'lower' }],
  async measure({ target, server, seconds }) {
    if (!server.process) return [];
    // A server that takes longer to start than the run may last, as a JVM does, is started only once.
    const times = [server.process.startMs];
    while (times.length < 5 && times.reduce((sum, time) => sum + time) < seconds * 1000) {
      const another = await target.start();
      times.push(another.process!.startMs);
      await another.stop();
    }
    return [percentile(times, 0.5)];
  },
} satisfies Workload;
