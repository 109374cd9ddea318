import { setTimeout as sleep } from 'node:timers/promises';
import { dataIds } from '../load/configs.ts';
import { HttpClient } from '../load/http-client.ts';
import { rate, saturate } from '../measure.ts';
import type { Workload } from '../workload.ts';

const storedConfigs = 100_000;
const heldPolls = 5000;

export default {
  order: 105,
  confdeskOnly: true,
  metrics: [
    { label: 'Publishes into a store of 1,000 configs', unit: 'per second', better: 'higher' },
    { label: 'The slowest read meanwhile, checkpoints included', unit: 'ms', better: 'lower' },
    { label: 'Publishes with 5,000 polls held on other keys', unit: 'per second', better: 'higher' },
    { label: 'Publishes with those polls, into a store of 100,000', unit: 'per second', better: 'higher' },
    { label: 'The slowest read meanwhile, checkpoints included', unit: 'ms', better: 'lower' },
  ],
  async measure(shared) {
    if (!shared.server.process) return [];
    // Long enough for a checkpoint of the large store, and short enough for one poll to last.
    const run = { ...shared, warmupSeconds: 2, seconds: 15 };
    const server = await shared.target.start();
    const clients: HttpClient[] = [];
    const connect = () => clients[clients.push(new HttpClient(server.port)) - 1]!;
    try {
      const writers = Array.from({ length: 64 }, connect);
      const reader = connect();
      const quiet = await reader.publish('quiet');

      // A read waits for whatever blocks the server, so the slowest one bounds the longest stall.
      const publishing = async () => {
        let turn = 0;
        let slowestMs = 0;
        const read = async () => {
          const askedAt = performance.now();
          await reader.read('quiet', quiet);
          slowestMs = Math.max(slowestMs, performance.now() - askedAt);
          await sleep(2);
        };
        const publishers = writers.map((client) => () => client.publish(dataIds[turn++ % dataIds.length]!));
        const [perSecond] = await Promise.all([
          rate(run, publishers),
          saturate(run.warmupSeconds + run.seconds, [read]),
        ]);
        return [perSecond, slowestMs];
      };
      const withPolls = async () => {
        const held = await reader.publish('watched');
        const pollers = Array.from({ length: heldPolls }, connect);
        const polls: Promise<void>[] = [];
        for (const poller of pollers) {
          await poller.read('watched', held);
          polls.push(poller.poll('watched', held));
        }
        const [figures] = await Promise.all([publishing().finally(() => reader.publish('watched')), ...polls]);
        for (const poller of pollers) poller.close();
        return figures;
      };

      const small = await publishing();
      const [watched] = await withPolls();
      let stored = 0;
      await Promise.all(
        writers.map(async (client) => {
          while (stored < storedConfigs) await client.publish(`stored-${stored++}`);
        }),
      );
      return [...small, watched, ...(await withPolls())];
    } finally {
      for (const client of clients) client.close();
      await server.stop();
    }
  },
} satisfies Workload;
