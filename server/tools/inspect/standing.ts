/**
 * "Is this client behind, and why?" Every page, finding and dialog asks here. The answer comes from recorded events
 * alone: what the client reported, what it was told and served, and which of its requests failed. What those do not
 * settle is `unknown`.
 */
import type { Holding, ListeningEnd, Setback } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { isBehind } from '../../core/watch/hub.ts';
import { md5For, releaseFor, type GrayRelease, type Release } from '../../model/config.ts';

/**
 * `current` and `behind` rest on the client's own report. It is `unknown` if the client was served other content since,
 * if a look-alike process has not reported, or if a followed server cannot say what is due.
 * Of a config that it does not listen to, we know just what it last had:
 * `read`, or `outdated` if that has changed since. `missing` is `current` or `read` for a config that does not exist.
 */
export type Standing = 'current' | 'behind' | 'unknown' | 'missing' | 'read' | 'outdated';

/** The recorded event that stands between a client and its report of the current MD5. */
export type Holdup =
  | ListeningEnd
  | Setback['cause']
  | 'push-stopped'
  | 'fixed-polling'
  | 'upstream'
  | 'look-alike'
  | 'no-poll'
  | 'not-notified'
  | 'not-fetched'
  | 'not-reported';

export interface Verdict {
  readonly standing: Standing;
  /** For `behind` and `unknown`, and for a former listener that is `outdated`. */
  readonly holdup?: Holdup;
}

/** What the client would get if it asked now. */
export function releaseDue(core: Core, { keyId, client }: Holding): Release | GrayRelease | undefined {
  return releaseFor(core.serving.byKeyId(keyId, client), client.labels);
}

export function md5Due(core: Core, holding: Holding): string {
  return releaseDue(core, holding)?.md5 ?? '';
}

/** The latest evidence of what the client has. */
export function md5Held({ listening, reportedMd5, servedSince, readMd5 }: Holding): string {
  return (listening ? reportedMd5 : (servedSince?.at(-1) ?? reportedMd5 ?? readMd5)) ?? '';
}

/** An HTTP process has one poll for a config, which is either held or expected back. */
export function processesOf({ client, watchers, pollsAway }: Holding): number {
  return client.identity.protocol === 'nacos-grpc' ? 1 : Math.max(1, watchers + pollsAway);
}

export function verdictOn(core: Core, holding: Holding): Verdict {
  const config = core.serving.byKeyId(holding.keyId, holding.client);
  if (config?.unknown) return { standing: 'unknown', holdup: 'upstream' };
  const due = md5For(config, holding.client.labels);
  const { listening, reportedMd5, servedSince, watchers, pollsAway } = holding;
  if (!listening) {
    if (md5Held(holding) !== due) return { standing: 'outdated', holdup: holding.listeningEnd };
    return { standing: due === '' ? 'missing' : 'read' };
  }
  const isReported = reportedMd5 === due && !(watchers > 1 && core.hub.watchesOf(holding).some(isBehind));
  const isInDoubt = servedSince?.some((md5) => (md5 === due) !== isReported);
  if (isInDoubt || !isReported)
    return { standing: isInDoubt ? 'unknown' : 'behind', holdup: holdupOf(core, holding, due) };
  if (pollsAway > 0 && processesOf(holding) > 1 && holding.awayMd5 !== due) {
    return { standing: 'unknown', holdup: 'look-alike' };
  }
  return { standing: due === '' ? 'missing' : 'current' };
}

/** Finds the step that the change has reached, and then what was recorded against the next one. */
function holdupOf(core: Core, holding: Holding, due: string): Holdup {
  const { client, notice, servedSince, watchers, changedOrder } = holding;
  const { read, listen } = client.setbacks;
  const causeAfter = (order: number, ...setbacks: (Setback | undefined)[]): Holdup | undefined =>
    client.delayed > 0 ? 'fault' : setbacks.find((setback) => setback && setback.order > order)?.cause;

  const isFetched = servedSince?.at(-1) === due;
  if (notice === 'sent' && !isFetched) return causeAfter(changedOrder, read, listen) ?? 'not-fetched';
  // A gRPC client may report only when it is pushed again, so these two also hold up one that has fetched.
  if (watchers > 0 && core.hub.holdsBack(client)) return 'push-stopped';
  if (watchers > 0 && core.switches.state.fixedPolling && client.identity.protocol === 'nacos-http')
    return 'fixed-polling';
  if (notice === 'dropped') return 'fault';
  if (isFetched) return causeAfter(holding.readOrder, read, listen) ?? 'not-reported';
  return causeAfter(changedOrder, listen) ?? (servedSince ? 'not-reported' : watchers > 0 ? 'not-notified' : 'no-poll');
}
