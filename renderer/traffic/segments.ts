import type { Lane } from '../../server/tools/inspect/push-views.ts';

export const steps = ['stored', 'notified', 'fetched', 'received'] as const;
export type Step = (typeof steps)[number];

export interface Segment {
  readonly step: Step;
  readonly fromMs: number;
  readonly toMs: number;
  /** False while a replay is partway through it. */
  readonly done: boolean;
}

/**
 * One bar for each step that was recorded, up to the moment `atMs`. A client may skip a step, or fetch before it is
 * notified, so they come in the order of their times.
 */
export function segmentsOf(storedMs: number, lane: Lane, atMs = Infinity): Segment[] {
  const times = { stored: storedMs, notified: lane.notifiedMs, fetched: lane.fetchedMs, received: lane.receivedMs };
  const recorded = steps
    .flatMap((step) => (times[step] === undefined ? [] : [{ step, endMs: times[step] }]))
    .sort((a, b) => a.endMs - b.endMs);
  return recorded
    .map(({ step, endMs }, index) => ({
      step,
      fromMs: recorded[index - 1]?.endMs ?? 0,
      toMs: Math.min(endMs, atMs),
      done: endMs <= atMs,
    }))
    .filter(({ fromMs }) => fromMs <= atMs);
}
