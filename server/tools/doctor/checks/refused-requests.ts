import { wordsOf } from '../../../model/messages/message.ts';
import type { Examination, Symptom } from '../check.ts';

const forgottenAfterMs = 5 * 60_000;

/** The server turned a request down, which most SDKs report only in their own log. */
export function* refusedRequests({ core, now }: Examination): Iterable<Symptom> {
  for (const { at, operation, address, clientId, reason, host, isBrowser } of core.trace.refusals.toReversed()) {
    if (now - at > forgottenAfterMs) return;
    if (host !== undefined) {
      if (core.access.isHostAllowed(host)) continue;
      const fix = { kind: 'allow-host', apply: () => core.access.allowHost(host) } as const;
      yield { kind: 'refused-host', severity: 'error', about: host, facts: { host, address }, fix };
      continue;
    }
    if (isBrowser) {
      yield { kind: 'browser', severity: 'note', facts: { operation } };
      continue;
    }
    const client = clientId === undefined ? undefined : core.clients.get(clientId);
    const facts = { operation, reason, ...(!client && { client: address }) };
    yield {
      kind: 'refused',
      severity: 'warning',
      about: `${operation} ${typeof reason === 'string' ? reason : wordsOf(reason)}`,
      client,
      facts,
    };
  }
}
