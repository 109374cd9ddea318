import type { FindingKind } from '../../../model/messages/findings.ts';
import { holdupOf, isBehind, type Holdup } from '../../inspect/standing.ts';
import type { Examination, Symptom } from '../check.ts';
import { isLooping } from './refetch-loops.ts';

/** Twice the 5 s after which a gRPC client looks again by itself. */
const patienceMs = 10_000;

/** The other holdups are no fault of the client, or have a finding of their own. */
const kinds: Partial<Record<Holdup, FindingKind>> = {
  fault: 'behind-fault',
  failing: 'behind-failing',
  'no-poll': 'behind-not-notified',
  'not-notified': 'behind-not-notified',
  'not-fetched': 'behind-not-fetched',
  'not-reported': 'behind-not-reported',
};

/** A listener still reports old content well after a change. */
export function* neverCaughtUp({ core, clients, now }: Examination): Iterable<Symptom> {
  for (const client of clients) {
    for (const holding of client.holdings.values()) {
      if (!isBehind(core, holding) || isLooping(holding, now)) continue;
      const { key, keyId, delivery } = holding;
      const awaited = delivery?.receivedMs === undefined ? delivery : undefined;
      const changedAt =
        awaited?.push.at ?? core.serving.byKeyId(keyId, holding.client)?.modifiedAt ?? holding.reportedAt;
      const toldAt = awaited ? changedAt + (awaited.notifiedMs ?? 0) : Math.max(changedAt, holding.listeningSince);
      const kind = now - toldAt > patienceMs ? kinds[holdupOf(core, holding)] : undefined;
      if (kind)
        yield { kind, severity: 'error', key, client, facts: { seconds: Math.round((now - changedAt) / 1000) } };
    }
  }
}
