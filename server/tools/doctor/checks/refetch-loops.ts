import type { Holding } from '../../../core/clients/client.ts';
import type { Examination, Symptom } from '../check.ts';

/** More than an app's parts make between them at start-up. */
const minRepeats = 20;
const endedAfterMs = 3000;

export function isLooping({ repeatedReads, watchers, readAt }: Holding, now: number): boolean {
  // Each process of a group fetches once.
  return repeatedReads >= minRepeats + watchers && now - readAt < endedAfterMs;
}

/** A client fetches unchanged content again and again. */
export function* refetchLoops({ clients, now }: Examination): Iterable<Symptom> {
  for (const client of clients) {
    for (const holding of client.holdings.values()) {
      if (!isLooping(holding, now)) continue;
      const facts = { times: holding.repeatedReads + 1 };
      yield { kind: 'refetch-loop', severity: 'warning', key: holding.key, client, facts };
    }
  }
}
