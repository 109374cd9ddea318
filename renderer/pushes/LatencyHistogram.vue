<script setup lang="ts">
import { computed } from 'vue';
import { formatDuration } from '../kit/index.ts';
import { t } from './messages.ts';

const { buckets } = defineProps<{ buckets: readonly { fromMs: number; toMs?: number; count: number }[] }>();
const bars = computed(() => {
  const tallest = Math.max(...buckets.map(({ count }) => count));
  return buckets.map(({ fromMs, toMs, count }) => ({
    fromMs,
    count,
    height: count === 0 ? '0' : `max(3px, ${(100 * count) / tallest}%)`,
    text: t(toMs === undefined ? 'lastBucket' : 'bucket', {
      from: formatDuration(fromMs),
      to: formatDuration(toMs ?? 0),
      count,
    }),
    tick: Number.isInteger(Math.log10(fromMs)) ? formatDuration(fromMs) : undefined,
  }));
});
const spoken = computed(() =>
  [t('histogram'), ...bars.value.filter(({ count }) => count > 0).map(({ text }) => text)].join('; '),
);
</script>

<template>
  <div class="histogram" role="img" :aria-label="spoken">
    <div v-for="{ fromMs, height, text, tick } in bars" :key="fromMs" class="slot" :title="text">
      <div class="bar" :style="{ height }" />
      <span v-if="tick" class="tick muted numeric">{{ tick }}</span>
    </div>
  </div>
</template>

<style scoped>
.histogram {
  display: flex;
  flex: none;
  gap: 2px;
  width: 270px;
  height: 44px;
  margin-bottom: 16px;
  border-bottom: 1px solid var(--border-strong);
}
.slot {
  position: relative;
  display: flex;
  flex: 1;
  align-items: end;
}
.bar {
  flex: 1;
  border-radius: 2px 2px 0 0;
  background: var(--accent-solid);
}
.tick {
  position: absolute;
  top: 100%;
  left: -1px;
  translate: -50% 2px;
  font-size: 11px;
  white-space: nowrap;
}
</style>
