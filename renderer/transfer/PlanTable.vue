<script setup lang="ts">
import { computed } from 'vue';
import { isNacosName } from '../../server/model/config-key.ts';
import { explainRow } from '../../server/model/messages/import-rows.ts';
import { outcomes, type ImportPlan, type ImportRow, type Outcome } from '../../server/model/transfer.ts';
import { describeMessage } from '../api/failure.ts';
import { formatNumber, UiBadge, UiTable, type Column, type Tone } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ plan: ImportPlan; showsNamespaces: boolean }>();

const tones: Record<Outcome, Tone> = {
  invalid: 'danger',
  conflict: 'danger',
  update: 'warn',
  create: 'ok',
  skip: 'neutral',
  ignored: 'neutral',
  unchanged: 'neutral',
};
type Row = ImportRow & { id: string };

/** A decoded file stays on top, where the user was looking when choosing its encoding. */
const rank = ({ outcome, sample }: ImportRow): number => (sample === undefined ? outcomes.indexOf(outcome) : -1);
const rows = computed(() =>
  props.plan.rows.map((row, index): Row => ({ ...row, id: String(index) })).sort((a, b) => rank(a) - rank(b)),
);

function why(row: Row): string {
  if (row.sample !== undefined) return t('readsAs', { sample: row.sample });
  const unreachable = row.outcome === 'create' && ![row.group ?? '', row.dataId ?? ''].every(isNacosName);
  return unreachable ? t('notNacosName') : describeMessage(explainRow(row));
}

const columns = computed((): Column<Row>[] => [
  { id: 'outcome', label: t('outcome'), width: '104px', value: rank },
  { id: 'file', label: t('file'), width: '1.2fr', value: (row) => row.dataId ?? row.path },
  ...(props.showsNamespaces
    ? [{ id: 'namespace', label: t('namespace'), width: '104px', mono: true, value: (row: Row) => row.namespace ?? '' }]
    : []),
  { id: 'group', label: t('group'), width: '136px', mono: true, value: (row) => row.group ?? '' },
  { id: 'type', label: t('type'), width: '88px', value: (row) => row.type ?? '' },
  { id: 'why', label: t('why'), width: '1.9fr', value: why },
]);
</script>

<template>
  <div class="table card pane" :style="{ height: `${Math.min(rows.length, 8.5) * 32 + 32}px` }">
    <UiTable :rows="rows" :columns="columns" :row-key="(row) => row.id" :row-height="32" :label="t('preview')">
      <template #outcome="{ row }"
        ><UiBadge :tone="tones[row.outcome]">{{ t(`outcome.${row.outcome}`) }}</UiBadge></template
      >
      <template #file="{ row }"
        ><span class="mono truncate" :title="row.path">{{ row.dataId ?? row.path }}</span
        ><UiBadge v-if="row.gray" tone="accent">{{ t('gray', { name: row.gray }) }}</UiBadge></template
      >
      <template #why="{ row }"
        ><span class="muted truncate" :title="why(row)">{{ why(row) }}</span></template
      >
    </UiTable>
  </div>
  <p class="small muted" role="status">
    {{
      outcomes
        .filter((outcome) => plan.counts[outcome] > 0)
        .map((outcome) => `${t(`outcome.${outcome}`)} ${formatNumber(plan.counts[outcome])}`)
        .join(' · ')
    }}
  </p>
</template>

<style scoped>
.table {
  flex: none;
  overflow: hidden;
}
</style>
