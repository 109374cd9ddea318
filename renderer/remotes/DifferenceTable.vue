<script setup lang="ts">
import { computed, ref } from 'vue';
import { keyId } from '../../server/model/config-key.ts';
import { isRoutine, stepOf, type Difference, type Direction } from '../../server/model/remote-changes.ts';
import { UiBadge, UiCheckbox, UiSplit, UiTable, type Column, type Tone } from '../kit/index.ts';
import { t } from './messages.ts';
import type { Previews } from './previews.ts';
import SidesView from './SidesView.vue';

/** With `isChosen`, rows can be ticked. Without, it is a preview and opens on its first row. */
const props = defineProps<{
  previews: Previews;
  rows: readonly Difference[];
  direction: Direction;
  isChosen?: (row: Difference) => boolean;
}>();
const emit = defineEmits<{ choose: [row: Difference, chosen: boolean] }>();
const selected = ref(!props.isChosen && props.rows[0] ? keyId(props.rows[0]) : undefined);
const open = computed(() => props.rows.find((row) => keyId(row) === selected.value));

function effectOf(row: Difference): string {
  const { action, overwrites } = stepOf(row, props.direction);
  if (props.isChosen?.(row) === false) return '';
  return t(`step.${overwrites && action === 'update' ? 'overwrite' : action}`);
}
const toneOf = ({ state }: Difference): Tone =>
  state === 'conflict' ? 'danger' : state.startsWith('local-') ? 'warn' : 'accent';
const columns = computed((): Column<Difference>[] => [
  { id: 'dataId', label: t('dataId'), width: '2fr', mono: true, value: (row) => row.dataId },
  { id: 'group', label: t('group'), value: (row) => row.group },
  { id: 'namespace', label: t('namespace'), value: (row) => row.namespace },
  { id: 'state', label: t('state'), width: '170px', value: (row) => row.state },
  { id: 'effect', label: t('effect'), width: '100px', value: effectOf },
]);
</script>

<template>
  <UiSplit :id="isChosen ? 'remotes' : 'remotes-review'" vertical :size="isChosen ? 280 : 150" :min="90">
    <template #start>
      <UiTable
        :rows="rows"
        :columns="columns"
        :row-key="keyId"
        :label="t('differences')"
        :selected="selected"
        @select="selected = keyId($event)"
        @activate="emit('choose', $event, !isChosen?.($event))"
      >
        <template #dataId="{ row }">
          <UiCheckbox
            v-if="isChosen"
            :model-value="isChosen(row)"
            :label="t('tick', { name: row.dataId })"
            @update:model-value="emit('choose', row, $event)"
          />
          <span class="truncate" :title="row.dataId">{{ row.dataId }}</span>
        </template>
        <template #state="{ row }"
          ><UiBadge :tone="toneOf(row)">{{ t(`state.${row.state}`) }}</UiBadge></template
        >
        <template #effect="{ row }"
          ><UiBadge v-if="effectOf(row)" :tone="isRoutine(row, direction) ? 'neutral' : 'danger'">{{
            effectOf(row)
          }}</UiBadge></template
        >
      </UiTable>
    </template>
    <template v-if="open" #end><SidesView :difference="open" :previews="previews" /></template>
  </UiSplit>
</template>
