import type { Holding } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { Delivery, Push } from '../../core/trace/pushes.ts';
import { keyId } from '../../model/config-key.ts';
import { latencyOf, type Latency } from './latency.ts';
import { matcherFor, pageOf, type Page } from './page.ts';
import { md5Due, processesOf, verdictOn, type Holdup } from './standing.ts';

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
export interface Lane extends Pick<
  Delivery,
  'clientId' | 'nickname' | 'notifiedMs' | 'onTimer' | 'fetchedMs' | 'receivedMs'
> {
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
    const holdup = laneHoldupOf(core, delivery, awaitedBy(core, delivery, id));
    if (!holdup) {
      if (receivedMs !== undefined) times.push(receivedMs);
      continue;
    }
    holdups.set(delivery, holdup);
    tally.set(holdup, (tally.get(holdup) ?? 0) + 1);
  }

  const matches = matcherFor(query.text);
  const nicknameOf = ({ clientId, nickname }: Delivery): string => core.clients.get(clientId)?.nickname ?? nickname;
  const lateness = (delivery: Delivery): number =>
    holdups.has(delivery) ? Number.MAX_VALUE : (delivery.receivedMs ?? 0);
  const found = query.text ? push.deliveries.filter((delivery) => matches(nicknameOf(delivery))) : push.deliveries;
  const lanes = pageOf(
    found.toSorted((a, b) => lateness(b) - lateness(a)),
    query.page,
    (delivery) => {
      const { clientId, notifiedMs, onTimer, fetchedMs } = delivery;
      const holdup = holdups.get(delivery);
      const receivedMs = holdup ? undefined : delivery.receivedMs;
      return { clientId, nickname: nicknameOf(delivery), notifiedMs, onTimer, fetchedMs, receivedMs, holdup };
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

/** The client's record of the config, while this is the latest change meant for it. */
function awaitedBy(core: Core, delivery: Delivery, holdingId: string): Holding | undefined {
  const holding = core.clients.get(delivery.clientId)?.holdings.get(holdingId);
  return holding?.delivery === delivery ? holding : undefined;
}

function laneHoldupOf(core: Core, delivery: Delivery, holding: Holding | undefined): LaneHoldup | undefined {
  const isReceived = delivery.receivedMs !== undefined;
  // A client that returns may have missed a change for which it has no lane.
  if (holding?.listening && md5Due(core, holding) !== delivery.md5) return isReceived ? undefined : 'superseded';
  // One of several look-alike processes may have reported it before another was told.
  if (holding?.listening && (!isReceived || processesOf(holding) > 1)) return verdictOn(core, holding).holdup;
  if (isReceived) return undefined;
  return delivery.superseded ? 'superseded' : (holding?.listeningEnd ?? (delivery.isCutOff ? 'fault' : 'left'));
}

function rowOf(core: Core, push: Push): PushRow {
  const { id, key, action, gray, md5, at, storedMs, unaffected, deliveries } = push;
  const holdingId = keyId(key);
  let [received, waiting, slowestMs] = [0, 0, 0];
  for (const delivery of deliveries) {
    const holding = awaitedBy(core, delivery, holdingId);
    if (!laneHoldupOf(core, delivery, holding)) {
      received++;
      slowestMs = Math.max(slowestMs, delivery.receivedMs ?? 0);
    } else if (holding?.listening) waiting++;
  }
  const progress = { listeners: deliveries.length, received, waiting, slowestMs: received > 0 ? slowestMs : undefined };
  return { id, key, action, gray, md5, at, storedMs, unaffected, via: push.author.via, ...progress };
}
