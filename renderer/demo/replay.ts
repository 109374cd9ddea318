import { useRafFn } from '@vueuse/core';
import { computed, ref, watch, type ComputedRef } from 'vue';
import type { Card, Replay } from '../../server/tools/demo/model.ts';

const MS_PER_EVENT = 900;

/**
 * The moment of the recording that is on show, or undefined outside a replay. Events that are microseconds apart
 * could not be followed at any one speed, so the time from each to the next takes equally long.
 */
export function useReplayClock(replay: () => Replay | undefined): ComputedRef<number | undefined> {
  const played = ref(0);
  const moments = computed(() => {
    const push = replay()?.push;
    const times = push?.lanes.flatMap((lane) => [lane.notifiedMs, lane.fetchedMs, lane.receivedMs]) ?? [];
    return [0, push?.storedMs, ...times].filter((time) => time !== undefined).sort((a, b) => a - b);
  });
  const frames = useRafFn(
    ({ delta }) => {
      played.value = Math.min(played.value + delta / MS_PER_EVENT, moments.value.length - 1);
      if (played.value === moments.value.length - 1) frames.pause();
    },
    { immediate: false },
  );
  watch(
    () => replay()?.take,
    (take) => {
      played.value = 0;
      if (take === undefined) frames.pause();
      else frames.resume();
    },
    { immediate: true },
  );
  return computed(() => {
    if (!replay()) return undefined;
    const [from = 0, to = from] = moments.value.slice(Math.floor(played.value));
    return from + (to - from) * (played.value % 1);
  });
}

/** The card as it was at that moment of the replayed push. */
export function cardAt(card: Card, { push, shops }: Replay, atMs: number): Card {
  const lane = push.lanes.find(({ clientId }) => clientId === card.id);
  if (!lane) return { ...card, delayMs: undefined };
  const fetched = (lane.fetchedMs ?? Infinity) <= atMs;
  return {
    ...card,
    md5: fetched ? 'after' : 'before',
    shop: shops[card.id]?.[fetched ? 'after' : 'before'],
    online: true,
    source: 'server',
    gray: fetched && push.kind === 'gray',
    behind: !fetched,
    delayMs: (lane.receivedMs ?? Infinity) <= atMs ? lane.receivedMs : undefined,
  };
}
