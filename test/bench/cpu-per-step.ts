import { saturate } from './measure.ts';
import { cpuSeconds } from './process-usage.ts';

/** The server's CPU time for one step in µs, after warming up. It holds where the client is the slower side. */
export async function cpuPerStep(groupId: number, seconds: number, workers: (() => Promise<unknown>)[]) {
  await saturate(seconds / 2, workers);
  const before = cpuSeconds(groupId);
  const { steps } = await saturate(seconds, workers);
  return before === undefined ? undefined : ((cpuSeconds(groupId)! - before) / steps) * 1e6;
}
