import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dataIds, type Content } from '../load/configs.ts';
import { HttpClient } from '../load/http-client.ts';
import { inMs } from '../stopwatch.ts';
import type { Target } from '../targets.ts';
import type { Workload } from '../workload.ts';

/** Kills the server straight after the last publish, and times the start that follows. */
async function restartAfter(target: Target, publishes: number, nameOf: (turn: number) => string) {
  const dataDir = mkdtempSync(join(tmpdir(), 'confdesk-bench-'));
  const start = () => target.start(['--data-dir', dataDir]);
  let server = await start();
  const writers = Array.from({ length: 64 }, () => new HttpClient(server.port));
  try {
    let turn = 0;
    let last!: [string, Content];
    await Promise.all(
      writers.map(async (writer) => {
        while (turn < publishes) {
          const dataId = nameOf(turn++);
          last = [dataId, await writer.publish(dataId)];
        }
      }),
    );
    await server.stop();
    const segments = readdirSync(dataDir).filter((name) => name.endsWith('.journal'));
    const journalBytes = segments.reduce((sum, name) => sum + statSync(join(dataDir, name)).size, 0);
    server = await start();
    await writers[writers.push(new HttpClient(server.port)) - 1]!.read(...last);
    return [server.process!.startMs, journalBytes / 1e6];
  } finally {
    for (const writer of writers) writer.close();
    await server.stop();
    rmSync(dataDir, { recursive: true });
  }
}

const cases = [
  ['10,000 new configs', 10_000, (turn: number) => `stored-${turn}`],
  ['100,000 new configs', 100_000, (turn: number) => `stored-${turn}`],
  ['140,000 publishes to 1,000 configs', 140_000, (turn: number) => dataIds[turn % dataIds.length]!],
] as const;

export default {
  order: 106,
  confdeskOnly: true,
  metrics: cases.flatMap(([label]) => [
    ...inMs([`Start after a kill that follows ${label}`]),
    { label: 'The journal that it replayed', unit: 'MB', better: 'lower' },
  ]),
  async measure({ target }) {
    const figures: number[] = [];
    for (const [, publishes, nameOf] of cases) figures.push(...(await restartAfter(target, publishes, nameOf)));
    return figures;
  },
} satisfies Workload;
