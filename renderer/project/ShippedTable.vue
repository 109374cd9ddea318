<script setup lang="ts">
import { computed } from 'vue';
import { keyId } from '../../server/model/config-key.ts';
import type { ConfigAction, SetupPreview, ShippedConfig } from '../../server/tools/setup/model.ts';
import { describeMessage } from '../api/failure.ts';
import { UiBadge, UiTable, type Column, type Tone } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ plan: SetupPreview }>();

/** In the order of the rows. */
const tones: Record<ConfigAction, Tone> = {
  invalid: 'danger',
  conflict: 'danger',
  update: 'warn',
  keep: 'accent',
  create: 'ok',
  unchanged: 'neutral',
};
const rank = ({ action }: ShippedConfig): number => Object.keys(tones).indexOf(action);
const rows = computed(() => props.plan.configs.toSorted((a, b) => rank(a) - rank(b)));
const nameOf = ({ dataId, gray }: ShippedConfig): string => (gray ? t('grayOf', { dataId, gray }) : dataId);
const columns = computed((): Column<ShippedConfig>[] => [
  { id: 'action', label: t('actionColumn'), width: '104px', value: rank },
  { id: 'dataId', label: t('dataId'), width: '1fr', mono: true, value: nameOf },
  { id: 'namespace', label: t('namespace'), width: '100px', mono: true, value: (row) => row.namespace },
  { id: 'group', label: t('group'), width: '124px', mono: true, value: (row) => row.group },
  {
    id: 'why',
    label: t('whyColumn'),
    width: '1.7fr',
    value: (row) => (row.reason ? describeMessage(row.reason) : row.origin),
  },
]);
</script>

<template>
  <div
    v-if="rows.length > 0"
    class="table card pane"
    :style="{ flex: 'none', height: `${Math.min(rows.length, 8.5) * 32 + 32}px` }"
  >
    <UiTable
      :rows="rows"
      :columns="columns"
      :row-key="(row) => `${keyId(row)} ${row.gray}`"
      :row-height="32"
      :label="t('shipped', { count: rows.length })"
    >
      <template #action="{ row }"
        ><UiBadge :tone="tones[row.action]">{{ t(`action.${row.action}`) }}</UiBadge></template
      >
    </UiTable>
  </div>
  <p v-if="plan.sources.length === 0" class="muted">{{ t('noSources') }}</p>
  <p v-for="{ path, used, outranked, notes } in plan.sources" :key="path" class="small">
    <span class="mono">{{ path }}:</span> {{ t('used', { count: used }) }}
    {{ outranked > 0 ? t('outranked', { count: outranked }) : '' }}
    {{ notes.map((note) => describeMessage(note)).join(' ') }}
  </p>
</template>
