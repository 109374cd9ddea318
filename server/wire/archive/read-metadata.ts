import { once } from 'node:events';
import { ConfdeskError } from '../../errors.ts';
import { Turns } from '../../turns.ts';
import { startWorker } from '../start-worker.ts';
import { parseMetadata, type Described } from './metadata.ts';
import type { Parsed } from './metadata.worker.ts';

/** Some 3,000 configs, which take about as long to parse as a thread does to start. */
const maxInlineLength = 300_000;
const resourceLimits = { maxYoungGenerationSizeMb: 8 };
/** One thread at a time bounds the memory, however many imports arrive. */
const threads = new Turns();

/** YAML cannot be parsed in slices, so a long text goes to a thread. */
export async function readMetadata(text: string): Promise<Described[]> {
  if (text.length <= maxInlineLength) return parseMetadata(text);
  return threads.take(async () => {
    const worker = startWorker(new URL('./metadata.worker.ts', import.meta.url), { workerData: text, resourceLimits });
    const [parsed] = (await once(worker, 'message').finally(() => worker.terminate())) as [Parsed];
    if (Array.isArray(parsed)) return parsed;
    throw new ConfdeskError(parsed.code, parsed.message, parsed.facts);
  });
}
