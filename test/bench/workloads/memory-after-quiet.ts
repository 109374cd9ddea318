import { setTimeout as sleep } from 'node:timers/promises';
import { residentMb } from '../process-usage.ts';
import type { Workload } from '../workload.ts';

const quietMs = 60_000;
/** All servers are quiet during the same minute, so only the first turn waits. */
let quiet: Promise<void> | undefined;

export default {
  order: 101,
  metrics: [{ label: 'Memory after a quiet minute', unit: 'MB resident', better: 'lower' }],
  async measure({ server }) {
    await (quiet ??= sleep(quietMs));
    return [residentMb(server.process?.groupId)];
  },
} satisfies Workload;
