<script setup lang="ts">
import { Clock } from 'lucide-vue-next';
import { computed } from 'vue';
import type { Outputs } from '../api/index.ts';
import { formatDuration, formatNumber, UiBadge } from '../kit/index.ts';
import { describeHoldup } from '../traffic/describe.ts';
import LatencyHistogram from './LatencyHistogram.vue';
import { t } from './messages.ts';

const { push } = defineProps<{ push: NonNullable<Outputs['pushes']['get']> }>();
const figures = computed(() => {
  const { received, listeners, storedMs, latency, unaffected } = push;
  const shown = [
    { label: t('received'), value: listeners > 0 && `${formatNumber(received)} / ${formatNumber(listeners)}` },
    { label: t('stored'), value: formatDuration(storedMs) },
    { label: t('median'), value: latency && formatDuration(latency.medianMs) },
    // Of fewer than a hundred, it is the slowest.
    { label: t('p99'), value: latency && received >= 100 && formatDuration(latency.p99Ms) },
    { label: t('slowest'), value: latency && formatDuration(latency.maxMs) },
    { label: t('unaffected'), value: unaffected > 0 && formatNumber(unaffected) },
  ];
  return shown.filter(({ value }) => value);
});
</script>

<template>
  <div class="summary">
    <div class="stack grow">
      <dl class="figures">
        <div v-for="{ label, value } in figures" :key="label">
          <dt class="muted small">{{ label }}</dt>
          <dd class="numeric">{{ value }}</dd>
        </div>
      </dl>
      <ul v-if="push.holdups.length > 0" class="holdups row" :aria-label="t('notReceived')">
        <li v-for="{ holdup, count } in push.holdups" :key="holdup">
          <UiBadge :tone="holdup === 'superseded' ? 'neutral' : 'warn'" :icon="Clock">
            {{ describeHoldup(holdup) }}: {{ formatNumber(count) }}
          </UiBadge>
        </li>
      </ul>
    </div>
    <LatencyHistogram v-if="push.latency" :buckets="push.latency.buckets" />
  </div>
</template>

<style scoped>
.summary {
  display: flex;
  flex: none;
  gap: 24px;
  padding: 12px;
  border-bottom: 1px solid var(--border);
}
.figures {
  display: flex;
  flex-wrap: wrap;
  gap: 6px 24px;
}
dd {
  font-size: var(--text-lg);
  font-weight: 500;
}
.holdups {
  flex-wrap: wrap;
}
</style>
