<script setup lang="ts">
import { Bot, Search } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import type { ClientState, Control } from '../../server/tools/simulator/plan.ts';
import { api, useLive } from '../api/index.ts';
import {
  confirmAction,
  formatNumber,
  UiBadge,
  UiCutOff,
  UiEmpty,
  UiInput,
  UiLive,
  UiMenu,
  UiSelect,
  UiSplit,
  UiStatus,
  UiTable,
  useAction,
  useQueryParam,
  type Column,
  type MenuItem,
} from '../kit/index.ts';
import { t } from './messages.ts';
import SimulateButton from './SimulateButton.vue';
import SimulatedClientPanel from './SimulatedClientPanel.vue';
import { sourceTones, stateLooks, type Row } from './views.ts';

const selected = useQueryParam('simulated');
const text = ref('');
const state = ref<ClientState | ''>('');
const summary = useLive(['simulator'], () => api.simulator.summary.query());
const list = useLive(['simulator'], (query) => api.simulator.list.query(query), {
  args: () => ({ text: text.value, state: state.value || undefined }),
  keepPrevious: true,
});

const states = computed(() => [
  { value: '' as const, label: `${t('anyState')} (${formatNumber(summary.data?.total ?? 0)})` },
  ...(Object.keys(stateLooks) as ClientState[]).map((value) => ({
    value,
    label: `${t(`state.${value}`)} (${formatNumber(summary.data?.[value] ?? 0)})`,
  })),
]);
const columns = computed<Column<Row>[]>(() => [
  { id: 'id', label: t('name'), width: 'minmax(70px, 1fr)', mono: true, value: (row) => row.id },
  { id: 'app', label: t('app'), width: 'minmax(50px, 1fr)', value: (row) => row.appName },
  { id: 'state', label: t('stateColumn'), width: '122px', value: (row) => row.state },
  { id: 'source', label: t('valueFrom'), width: '104px', value: (row) => row.source ?? '' },
  { id: 'calls', label: t('callsColumn'), width: '60px', align: 'end', value: (row) => row.callCount },
]);

const controlAll = useAction((control: Control) => api.simulator.control.mutate({ ids: 'all', control }));
const removeAll = useAction(async () => {
  const question = { title: t('removeAllQuestion'), message: t('removeAllHint'), action: t('removeAll'), danger: true };
  if (!(await confirmAction(question))) return;
  await api.simulator.remove.mutate({ ids: 'all' });
  selected.value = '';
});
const menu = computed<MenuItem[]>(() => [
  ...(['pause', 'resume', 'disconnect', 'reconnect', 'restart', 'kill', 'check-now'] as const).map((control) => ({
    label: t(`control.${control}`),
    run: () => controlAll.run(control),
  })),
  { label: t('removeAll'), danger: true, run: () => removeAll.run() },
]);
</script>

<template>
  <UiLive v-slot="{ data }" :of="list">
    <UiEmpty v-if="summary.data?.total === 0" :icon="Bot" :title="t('empty')" :hint="t('emptyHint')">
      <SimulateButton variant="primary" />
    </UiEmpty>
    <UiSplit v-else id="simulator" fixed="end" :size="500" :min="380">
      <template #start>
        <div class="pane">
          <div class="toolbar">
            <UiInput v-model="text" type="search" :icon="Search" :label="t('filter')" :placeholder="t('filter')" />
            <UiSelect v-model="state" :options="states" :label="t('stateColumn')" />
            <UiMenu :label="t('forAll')" :items="menu" />
          </div>
          <UiEmpty v-if="data.matching === 0" :title="t('noMatch')" />
          <UiTable
            v-else
            :rows="data.rows"
            :columns="columns"
            :row-key="(row) => row.id"
            :label="t('list')"
            :selected="selected"
            @select="selected = $event.id"
          >
            <template #state="{ row }">
              <UiStatus v-if="row.state === 'running' && row.step.error" tone="warn">
                {{ t(`phase.${row.step.phase}`) }}
              </UiStatus>
              <UiStatus v-else v-bind="stateLooks[row.state]">{{ t(`state.${row.state}`) }}</UiStatus>
            </template>
            <template #source="{ row }">
              <UiBadge v-if="row.source" :tone="sourceTones[row.source]">{{ t(`source.${row.source}`) }}</UiBadge>
            </template>
          </UiTable>
          <UiCutOff :shown="data.rows.length" :total="data.matching" filterable />
        </div>
      </template>
      <template #end>
        <SimulatedClientPanel v-if="selected" :simulated-id="selected" />
        <UiEmpty v-else :icon="Bot" :title="t('choose')" :hint="t('chooseHint')" />
      </template>
    </UiSplit>
  </UiLive>
</template>
