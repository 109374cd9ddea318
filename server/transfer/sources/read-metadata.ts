import { Thread } from '../../runtime/threads.ts';
import { Turns } from '../../runtime/turns.ts';
import { parseMetadata, type Described } from '../metadata.ts';
import type { MetadataFunctions } from './metadata.worker.ts';

/** Some 3,000 configs, which take about as long to parse as a thread does to start. */
const maxInlineLength = 300_000;
const resourceLimits = { maxYoungGenerationSizeMb: 8 };
/** One thread at a time bounds the memory, however many imports arrive. */
const threads = new Turns();

/** YAML cannot be parsed in slices, so a long text goes to a thread. */
export async function readMetadata(text: string): Promise<Described[]> {
  if (text.length <= maxInlineLength) return parseMetadata(text);
  return threads.take(async () => {
    const thread = new Thread<MetadataFunctions>(new URL('./metadata.worker.ts', import.meta.url), { resourceLimits });
    return thread.calls.parseMetadata(text).finally(() => thread.stop());
  });
}
