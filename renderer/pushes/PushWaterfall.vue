<script setup lang="ts">
import { Clock, Timer } from 'lucide-vue-next';
import { computed } from 'vue';
import type { Lane } from '../../server/tools/inspect/push-views.ts';
import { formatDuration, UiStatus, UiTable, type Column } from '../kit/index.ts';
import { clientLocation } from '../locations/client.ts';
import { describeHoldup } from '../traffic/describe.ts';
import { t as traffic } from '../traffic/messages.ts';
import { segmentsOf, steps, type Segment } from '../traffic/segments.ts';
import { t } from './messages.ts';

const { storedMs, spanMs, lanes } = defineProps<{ storedMs: number; spanMs: number; lanes: readonly Lane[] }>();

const rows = computed(() => lanes.map((lane) => ({ ...lane, segments: segmentsOf(storedMs, lane) })));
type Row = (typeof rows.value)[number];

const timedSteps = ['notified', 'fetched', 'received'] as const;
const columns = computed((): Column<Row>[] => [
  { id: 'client', label: t('client'), width: 'minmax(110px, 180px)' },
  { id: 'bars', label: `0 – ${formatDuration(spanMs)}`, width: '1fr' },
  ...timedSteps.map((step) => ({ id: step, label: t(step), width: '76px', align: 'end' as const })),
]);

function timeOf({ segments }: Row, wanted: Segment['step']): string {
  const segment = segments.find(({ step }) => step === wanted);
  return segment ? formatDuration(segment.toMs) : '–';
}
const widthOf = ({ fromMs, toMs }: Segment): string => `${(100 * (toMs - fromMs)) / spanMs}%`;
</script>

<template>
  <ul class="legend row small muted">
    <li v-for="step in steps" :key="step" class="row"><span class="segment" :class="step" />{{ t(step) }}</li>
    <li v-if="lanes.some(({ onTimer }) => onTimer)" class="row">
      <Timer :size="14" aria-hidden="true" />{{ traffic('onTimer') }}
    </li>
  </ul>
  <UiTable :rows="rows" :columns="columns" :row-key="({ clientId }) => clientId" :label="t('waterfall')">
    <template #client="{ row }">
      <RouterLink class="truncate" :to="clientLocation(row.clientId, 'log')">{{ row.nickname }}</RouterLink>
      <Timer v-if="row.onTimer" class="timer muted" :size="14" role="img" :aria-label="traffic('onTimer')" />
    </template>
    <template #bars="{ row }">
      <div class="track grow">
        <span
          v-for="segment in row.segments"
          :key="segment.step"
          class="segment"
          :class="segment.step"
          :style="{ width: widthOf(segment) }"
          :title="`${t(segment.step)} +${formatDuration(segment.toMs - segment.fromMs)}`"
        />
        <UiStatus
          v-if="row.holdup"
          class="holdup small"
          :tone="row.holdup === 'superseded' ? 'neutral' : 'warn'"
          :icon="Clock"
          >{{ describeHoldup(row.holdup) }}</UiStatus
        >
      </div>
    </template>
    <template v-for="step in timedSteps" :key="step" #[step]="{ row }">
      <span class="numeric" :class="{ muted: step !== 'received' }">{{ timeOf(row, step) }}</span>
    </template>
  </UiTable>
</template>

<style scoped>
.legend {
  --gap: 16px;
  flex: none;
  padding: 8px 12px;
  border-bottom: 1px solid var(--border);
}
.legend .segment {
  width: 14px;
}
.timer {
  flex: none;
}
.track {
  display: flex;
  align-items: center;
  overflow: hidden;
}
/* Each step is taller than the last, so that they can be told apart without colour. */
.segment {
  flex: none;
  min-width: 2px;
  border-radius: 2px;
}
.stored {
  height: 4px;
  background: var(--text-muted);
}
.notified {
  height: 7px;
  background: var(--code-keyword);
}
.fetched {
  height: 10px;
  background: var(--accent);
}
.received {
  height: 14px;
  background: var(--ok);
}
/* It follows the bar, and covers its end where there is no room: shrinking the bar would falsify the scale. */
.holdup {
  position: sticky;
  right: 0;
  flex: none;
  padding: 0 8px;
  border-radius: var(--radius);
  background: var(--bg);
}
</style>
