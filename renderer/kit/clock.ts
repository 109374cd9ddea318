import { createSharedComposable, useIntervalFn } from '@vueuse/core';
import { shallowRef, type Ref } from 'vue';

/** The time in milliseconds, moved on each second by one timer for the whole page. */
export const useClock = createSharedComposable((): Readonly<Ref<number>> => {
  const nowMs = shallowRef(Date.now());
  useIntervalFn(() => (nowMs.value = Date.now()), 1000);
  return nowMs;
});
