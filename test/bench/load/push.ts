import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../workload.ts';
import { newContent, type Content } from './configs.ts';

export type Protocol = 'http' | 'grpc';

/** Connections opened, or listens sent, at once: well within any server's accept queue. */
const batchSize = 100;

interface Listener {
  /** Resolves once the server has been asked to report a change from `held`; `heard` resolves when it does. */
  arm(held: Content): Promise<{ heard: Promise<void> }>;
  read(expected: Content): Promise<void>;
}

/**
 * Connects listeners to one config. Each call of the result publishes over HTTP, and returns the milliseconds from
 * sending that publish until every listener has been told and has fetched the new content. The server is
 * left alone for `quietMs` before each publish.
 */
export async function pushRounds(
  run: Run,
  protocol: Protocol,
  count: number,
  quietMs = 0,
): Promise<() => Promise<number>> {
  const dataId = `push-${protocol}-${count}`;
  let held = (await run.http().seed([dataId]))[0]!;
  const connect = protocol === 'http' ? httpListener : grpcListener;
  const listeners = await inBatches(Array.from({ length: count }), () => connect(run, dataId, held));
  const publisher = run.http();

  return async () => {
    const next = newContent();
    const armed = await inBatches(listeners, async (listener) => {
      const fetched = (await listener.arm(held)).heard.then(() => listener.read(next));
      fetched.catch(() => undefined); // Reported by the wait below.
      return { fetched };
    });
    // Nothing tells a client that its poll is being held, so the server gets time to take them all in.
    await sleep(3 + count / 5);
    await publisher.read(dataId, held);
    if (quietMs) await sleep(quietMs);

    const start = performance.now();
    await Promise.all([publisher.publish(dataId, next), ...armed.map(({ fetched }) => fetched)]);
    const elapsedMs = performance.now() - start;
    held = next;
    return elapsedMs;
  };
}

async function httpListener(run: Run, dataId: string, current: Content): Promise<Listener> {
  const client = run.http();
  await client.read(dataId, current);
  return { arm: async (held) => ({ heard: client.poll(dataId, held) }), read: (next) => client.read(dataId, next) };
}

async function grpcListener(run: Run, dataId: string): Promise<Listener> {
  const client = await run.grpc();
  return {
    arm: (held) => client.listen(dataId, held).then(() => ({ heard: client.nextPush() })),
    read: (next) => client.read(dataId, next),
  };
}

async function inBatches<Item, Result>(items: Item[], task: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += batchSize) {
    results.push(...(await Promise.all(items.slice(at, at + batchSize).map(task))));
  }
  return results;
}
