import { randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually } from '../../compat/support/eventually.ts';
import { HttpClient } from '../load/http-client.ts';
import { inMs, slowestReadDuring } from '../stopwatch.ts';
import type { Run, Workload } from '../workload.ts';

const sizesMb = [20, 200];
const configBytes = 100_000;

async function slowestRead({ target }: Run, sizeMb: number): Promise<number> {
  const server = await target.start();
  const writer = new HttpClient(server.port);
  const checkpoint = join(server.process!.dataDir, 'confdesk.sqlite');
  try {
    return await slowestReadDuring(server.port, async () => {
      for (let written = 0; written < sizeMb * 1e6; written += configBytes) {
        const text = randomBytes(configBytes / 2).toString('hex');
        await writer.publish(`large-${written}`, { text, formEncoded: text });
      }
      // A checkpoint is due once the journal outgrows the last one, so at least half must be in it.
      const isSaved = async () => {
        if ((await stat(checkpoint)).size < (sizeMb * 1e6) / 2) throw new Error('No checkpoint was taken.');
      };
      await eventually(isSaved, { intervalMs: 50, timeoutMs: 60_000 });
    });
  } finally {
    writer.close();
    await server.stop();
  }
}

export default {
  order: 106,
  confdeskOnly: true,
  metrics: inMs(sizesMb.map((size) => `The slowest read while ${size} MB are written and checkpointed`)),
  async measure(run) {
    const figures = [];
    for (const size of sizesMb) figures.push(await slowestRead(run, size));
    return figures;
  },
} satisfies Workload;
