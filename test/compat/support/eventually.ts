import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Repeats `attempt` until it stops throwing. Unlike vitest's waitFor it also works in a plain script. The default
 * timeout is longer than one held poll, which is how long an HTTP SDK can take to notice a new listener.
 */
export async function eventually<Result>(
  attempt: () => Result | Promise<Result>,
  { timeoutMs = 45_000, intervalMs = 50, signal = undefined as AbortSignal | undefined } = {},
): Promise<Result> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (performance.now() > deadline) throw error;
      await sleep(intervalMs);
    }
  }
}
