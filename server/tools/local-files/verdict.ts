/** The order in which an SDK consults failover file, server and snapshot. */
import type { Traits } from '../../client/layouts/index.ts';
import type { Reason, ReasonCode } from '../../model/messages/file-reasons.ts';

export interface Winner {
  readonly source: 'failover' | 'server' | 'snapshot' | 'nothing';
  readonly reason: Reason;
}

/** What a fresh read returns while the server answers, and while it does not. */
export interface Verdict {
  readonly online: Winner;
  readonly offline: Winner;
}

/** A file that the SDK can read. */
interface Readable {
  readonly path: string;
  readonly size: number;
}

export function obeys(traits: Traits, failover: Readable): boolean {
  return traits.failover === 'any' || (traits.failover === 'unless-empty' && failover.size > 0);
}

const winner = (source: Winner['source'], code: ReasonCode, file?: Readable): Winner => ({
  source,
  reason: file ? { code, values: { path: file.path } } : { code },
});

function onlineWinner(traits: Traits, ignored: Readable | undefined, serverHas: boolean): Winner {
  if (!serverHas) return winner('nothing', 'server-lacks');
  if (traits.failover === 'none') return winner('server', 'server-only');
  return winner('server', ignored ? 'server-over-empty' : 'server-wins', ignored);
}

function offlineWinner(traits: Traits, snapshot: Readable | undefined): Winner {
  if (traits.offline === 'fails') return winner('nothing', 'snapshot-unused');
  const recordsNotFound = snapshot?.size === 0 && traits.emptiesSnapshot;
  return snapshot && !recordsNotFound
    ? winner('snapshot', 'snapshot-wins', snapshot)
    : winner('nothing', 'no-snapshot');
}

export function verdictOf(
  traits: Traits,
  { failover, snapshot }: { failover?: Readable; snapshot?: Readable },
  serverHas: boolean,
): Verdict {
  if (failover && obeys(traits, failover)) {
    const override = winner('failover', 'failover-wins', failover);
    return { online: override, offline: override };
  }
  return { online: onlineWinner(traits, failover, serverHas), offline: offlineWinner(traits, snapshot) };
}
