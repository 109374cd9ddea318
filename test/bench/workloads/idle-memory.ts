import { setTimeout as sleep } from 'node:timers/promises';
import { residentMb } from '../process-usage.ts';
import type { Workload } from '../workload.ts';

export default {
  order: 20,
  metrics: [{ label: 'Idle memory', unit: 'MB resident', better: 'lower' }],
  async measure({ server, seconds }) {
    if (!server.process) return [];
    await sleep(seconds * 1000);
    return [residentMb(server.process.groupId)];
  },
} satisfies Workload;
