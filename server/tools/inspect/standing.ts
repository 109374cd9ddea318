import type { Client, Holding } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { releaseFor, type GrayRelease, type Release } from '../../model/config.ts';

/**
 * `current` and `behind` rest on the client's own report. Of a config that it only read, we know just what we
 * served: `read`, or `outdated` if that has changed since.
 */
export type Standing = 'current' | 'behind' | 'missing' | 'read' | 'outdated';

/** Why a listener has not reported the current MD5. */
export type Holdup =
  | 'left'
  | 'unlistened'
  | 'push-stopped'
  | 'fault'
  | 'failing'
  | 'no-poll'
  | 'not-notified'
  | 'not-fetched'
  | 'not-reported';

/** What the client would get if it asked now. */
export function releaseDue(core: Core, { keyId, client }: Holding): Release | GrayRelease | undefined {
  return releaseFor(core.serving.byKeyId(keyId, client), client.labels);
}

export function md5Due(core: Core, holding: Holding): string {
  return releaseDue(core, holding)?.md5 ?? '';
}

/** The latest evidence of what the client has. */
export function md5Held({ listening, reportedMd5, reportedAt, readMd5, readAt }: Holding): string {
  return (listening || reportedAt >= readAt ? reportedMd5 : readMd5) ?? '';
}

export function isBehind(core: Core, holding: Holding): boolean {
  return holding.listening && holding.reportedMd5 !== md5Due(core, holding);
}

export function standingOf(core: Core, holding: Holding): Standing {
  const due = md5Due(core, holding);
  if (md5Held(holding) !== due) return holding.listening ? 'behind' : 'outdated';
  if (due === '') return 'missing';
  return holding.listening ? 'current' : 'read';
}

/** For a holding that is not known to have the current content. Causes on our side come first. */
export function holdupOf(core: Core, holding: Holding): Holdup {
  const { client, delivery } = holding;
  if (client.leftAt !== undefined) return 'left';
  if (!holding.listening) return 'unlistened';
  const due = md5Due(core, holding);
  const pending = delivery?.md5 === due && delivery.receivedMs === undefined ? delivery : undefined;
  const fetched = pending ? pending.fetchedMs !== undefined : holding.readMd5 === due;
  const untold = pending !== undefined && pending.notifiedMs === undefined;
  if (!fetched && core.hub.isPaused && (untold || !pending)) return 'push-stopped';
  if (core.faults.on(client).some(({ effect }) => effect.kind !== 'block-grpc')) return 'fault';
  if (lastRequestFailed(client)) return 'failing';
  if (fetched) return 'not-reported';
  if (untold) return holding.watchers === 0 ? 'no-poll' : 'not-notified';
  return 'not-fetched';
}

/** Each kind of request is checked separately, because a client whose reads fail still listens successfully. */
function lastRequestFailed({ exchanges }: Client): boolean {
  return (['read', 'listen'] as const).some((kind) => {
    const outcome = exchanges.findLast((exchange) => exchange.kind === kind)?.outcome;
    return outcome === 'failed' || outcome === 'refused';
  });
}
