import type { Core } from '../../core/index.ts';
import type { Delivery, Push } from '../../core/trace/pushes.ts';
import { keyId } from '../../model/config-key.ts';
import { latencyOf, type Latency } from './latency.ts';
import { matcherFor, pageOf, type Page } from './page.ts';
import { holdupOf, type Holdup } from './standing.ts';

export interface PushRow extends Pick<
  Push,
  'id' | 'key' | 'action' | 'gray' | 'md5' | 'at' | 'storedMs' | 'unaffected'
> {
  readonly via: string;
  readonly listeners: number;
  readonly received: number;
  /** Of the others, those that may yet report it: they still listen, and no later change has overtaken it. */
  readonly waiting: number;
  readonly slowestMs?: number;
}

export type LaneHoldup = Holdup | 'superseded';

/** One client's row of the waterfall. Times are milliseconds since the write was accepted. */
export interface Lane extends Pick<Delivery, 'clientId' | 'nickname' | 'notifiedMs' | 'fetchedMs' | 'receivedMs'> {
  /** Absent once it has been received. */
  readonly holdup?: LaneHoldup;
}

export interface PushDetail extends PushRow {
  readonly lanes: Page<Lane>;
  /** The latest recorded time of any lane, so that all pages share one scale. */
  readonly spanMs: number;
  readonly latency?: Latency;
  readonly holdups: { readonly holdup: LaneHoldup; readonly count: number }[];
}

/** Newest first. */
export function findPushes(core: Core, text: string): Push[] {
  const matches = matcherFor(text);
  return core.pushes.list().filter(({ key }) => matches(key.dataId, key.group, key.namespace));
}

export function listPushes(core: Core, text: string): PushRow[] {
  return findPushes(core, text).map((push) => rowOf(core, push));
}

/** Those still behind come first, then the slowest. */
export function describePush(core: Core, push: Push, query: { text: string; page: number }): PushDetail {
  const id = keyId(push.key);
  const holdups = new Map<Delivery, LaneHoldup>();
  const tally = new Map<LaneHoldup, number>();
  const times: number[] = [];
  let spanMs = push.storedMs;
  for (const delivery of push.deliveries) {
    const { notifiedMs = 0, fetchedMs = 0, receivedMs } = delivery;
    spanMs = Math.max(spanMs, notifiedMs, fetchedMs, receivedMs ?? 0);
    if (receivedMs !== undefined) {
      times.push(receivedMs);
      continue;
    }
    const holding = core.clients.get(delivery.clientId)?.holdings.get(id);
    const holdup = delivery.superseded
      ? 'superseded'
      : holding?.delivery === delivery
        ? holdupOf(core, holding)
        : 'left';
    holdups.set(delivery, holdup);
    tally.set(holdup, (tally.get(holdup) ?? 0) + 1);
  }

  const matches = matcherFor(query.text);
  const nicknameOf = ({ clientId, nickname }: Delivery): string => core.clients.get(clientId)?.nickname ?? nickname;
  const lateness = ({ receivedMs }: Delivery): number => receivedMs ?? Number.MAX_VALUE;
  const found = query.text ? push.deliveries.filter((delivery) => matches(nicknameOf(delivery))) : push.deliveries;
  const lanes = pageOf(
    found.toSorted((a, b) => lateness(b) - lateness(a)),
    query.page,
    (delivery) => {
      const { clientId, notifiedMs, fetchedMs, receivedMs } = delivery;
      const holdup = holdups.get(delivery);
      return { clientId, nickname: nicknameOf(delivery), notifiedMs, fetchedMs, receivedMs, holdup };
    },
  );
  return {
    ...rowOf(core, push),
    lanes,
    spanMs,
    latency: latencyOf(times),
    holdups: [...tally].map(([holdup, count]) => ({ holdup, count })).sort((a, b) => b.count - a.count),
  };
}

function rowOf(core: Core, push: Push): PushRow {
  const { id, key, action, gray, md5, at, storedMs, unaffected, deliveries } = push;
  const holdingId = keyId(key);
  let [received, waiting, slowestMs] = [0, 0, 0];
  for (const delivery of deliveries) {
    if (delivery.receivedMs !== undefined) {
      received++;
      slowestMs = Math.max(slowestMs, delivery.receivedMs);
    } else if (!delivery.superseded) {
      const holding = core.clients.get(delivery.clientId)?.holdings.get(holdingId);
      if (holding?.listening && holding.delivery === delivery) waiting++;
    }
  }
  const progress = { listeners: deliveries.length, received, waiting, slowestMs: received > 0 ? slowestMs : undefined };
  return { id, key, action, gray, md5, at, storedMs, unaffected, via: push.author.via, ...progress };
}
