<script setup lang="ts">
import { ArrowLeftRight, Clock } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import { formatClock, formatDuration, UiEmpty, UiLive, UiSplit, UiStatus, UiTable, type Column } from '../kit/index.ts';
import { describeNote, outcomeTones } from '../traffic/describe.ts';
import ExchangeDetail from './ExchangeDetail.vue';
import { t } from './messages.ts';

type Entry = Outputs['clients']['log'][number];

const props = defineProps<{ id: string }>();
const log = useLive(['clients'], (id) => api.clients.log.query({ id }), { args: () => props.id });
const selected = ref<number>();

function subjectOf({ key, listenedCount = 1, note }: Entry): string {
  if (!key) return describeNote(note) ?? '';
  return listenedCount > 1 ? t('more', { name: key.dataId, count: listenedCount - 1 }) : key.dataId;
}

const columns = computed((): Column<Entry>[] => [
  { id: 'time', label: t('time'), width: '108px', mono: true, value: ({ at }) => formatClock(at) },
  { id: 'request', label: t('request'), width: '1fr' },
  { id: 'config', label: t('config'), width: '1fr', value: subjectOf },
  { id: 'outcome', label: t('outcome'), width: '112px' },
  { id: 'took', label: t('took'), width: '72px', align: 'end' },
]);
</script>

<template>
  <UiLive v-slot="{ data }" :of="log">
    <UiEmpty v-if="data.length === 0" :icon="ArrowLeftRight" :title="t('noLog')" />
    <UiSplit v-else id="clients.exchange" fixed="end" :size="400" :min="280">
      <template #start>
        <UiTable
          :rows="data"
          :columns="columns"
          :row-key="(entry) => String(entry.id)"
          :selected="selected?.toString()"
          :label="t('log')"
          @select="selected = $event.id"
        >
          <template #request="{ row }">
            <span v-if="row.kind !== 'other'">{{ t(`kind.${row.kind}`) }}</span>
            <code class="truncate muted" :title="row.operation">{{ row.operation }}</code>
          </template>
          <template #outcome="{ row }">
            <UiStatus :tone="outcomeTones[row.outcome]" :icon="row.outcome === 'pending' ? Clock : undefined">{{
              t(`outcome.${row.outcome}`)
            }}</UiStatus>
          </template>
          <template #took="{ row }">
            <span v-if="row.durationMs !== undefined" class="muted numeric">{{ formatDuration(row.durationMs) }}</span>
          </template>
        </UiTable>
      </template>
      <template v-if="selected !== undefined" #end>
        <ExchangeDetail :id="id" :key="selected" :exchange-id="selected" />
      </template>
    </UiSplit>
  </UiLive>
</template>
