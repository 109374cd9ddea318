import type { FindingKind } from '../../../model/messages/findings.ts';
import { verdictOn, type Holdup } from '../../inspect/standing.ts';
import type { Examination, Symptom } from '../check.ts';
import { isLooping } from './refetch-loops.ts';

/** Twice the 5 s after which a gRPC client looks again by itself. */
const patienceMs = 10_000;

/** The other holdups are no fault of the client, or have a finding of their own. */
const kinds: Partial<Record<Holdup, FindingKind>> = {
  fault: 'behind-fault',
  failing: 'behind-failing',
  'look-alike': 'behind-look-alike',
  'no-poll': 'behind-not-notified',
  'not-fetched': 'behind-not-fetched',
  'not-reported': 'behind-not-reported',
};

/** A listener has not reported the current content well after a change. */
export function* neverCaughtUp({ core, clients, now }: Examination): Iterable<Symptom> {
  for (const client of clients) {
    for (const holding of client.holdings.values()) {
      if (!holding.listening) continue;
      const { standing, holdup } = verdictOn(core, holding);
      if (!holdup || isLooping(holding, now)) continue;
      const { key, keyId, delivery } = holding;
      const awaited = delivery?.receivedMs === undefined ? delivery : undefined;
      const changedAt =
        awaited?.push.at ?? core.serving.byKeyId(keyId, holding.client)?.modifiedAt ?? holding.reportedAt;
      const toldAt = awaited ? changedAt + (awaited.notifiedMs ?? 0) : Math.max(changedAt, holding.listeningSince);
      if (now - toldAt <= patienceMs) continue;
      const isUnconfirmed = standing === 'unknown' && (holdup === 'fault' || holdup === 'failing');
      const kind = isUnconfirmed ? (`unconfirmed-${holdup}` as const) : kinds[holdup];
      const facts = { seconds: Math.round((now - changedAt) / 1000) };
      if (kind) yield { kind, severity: 'error', key, client, facts };
    }
  }
}
