import { cpuPerStep } from '../cpu-per-step.ts';
import { dataIds } from '../load/configs.ts';
import { GrpcClient } from '../load/grpc-client.ts';
import { HttpClient } from '../load/http-client.ts';
import type { Run, Workload } from '../workload.ts';

const counts = [0, 100, 10_000];
const perConnection = 100;

/** Of every shape, in the namespace that is published to. Their group matches, and their dataId does not. */
const patternOf = (n: number) => `public>>${n % 2 ? '*' : '*_*'}>>${[`no${n}*`, `*no${n}`, `*no${n}*`][n % 3]}`;

async function measureWith(run: Run, count: number) {
  const server = await run.target.start();
  const watchers = Array.from({ length: count / perConnection }, () => new GrpcClient(server.port));
  const publishers = dataIds.slice(0, 32).map((dataId) => ({ dataId, client: new HttpClient(server.port) }));
  try {
    for (const [index, watcher] of watchers.entries()) {
      await watcher.register();
      const patterns = Array.from({ length: perConnection }, (_, n) => patternOf(index * perConnection + n));
      await Promise.all(
        patterns.map((groupKeyPattern) =>
          watcher.call('ConfigFuzzyWatchRequest', { groupKeyPattern, watchType: 'WATCH' }),
        ),
      );
    }
    const steps = publishers.map(
      ({ dataId, client }) =>
        () =>
          client.publish(dataId),
    );
    return await cpuPerStep(server.process!.groupId, run.seconds, steps);
  } finally {
    for (const client of [...watchers, ...publishers.map(({ client }) => client)]) client.close();
    await server.stop();
  }
}

export default {
  order: 203,
  confdeskOnly: true,
  metrics: counts.map((count) => ({
    label: `Server CPU for a publish, with ${count.toLocaleString('en-US')} fuzzy watches that do not match`,
    unit: 'µs',
    better: 'lower',
  })),
  async measure(run) {
    const figures = [];
    for (const count of counts) figures.push(await measureWith(run, count));
    return figures;
  },
} satisfies Workload;
