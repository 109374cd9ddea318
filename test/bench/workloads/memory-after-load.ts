import { residentMb } from '../process-usage.ts';
import type { Workload } from '../workload.ts';

export default {
  order: 100,
  metrics: [{ label: 'Memory after the workloads above', unit: 'MB resident', better: 'lower' }],
  measure: async ({ server }) => [residentMb(server.process?.groupId)],
} satisfies Workload;
