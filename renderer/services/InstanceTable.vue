<script setup lang="ts">
import { Power, PowerOff, Scale, Trash2, Undo2 } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import { describeAddress, maxWeight } from '../../server/model/service.ts';
import { api, type Inputs } from '../api/index.ts';
import {
  toast,
  UiButton,
  UiCutOff,
  UiEmpty,
  UiMenu,
  UiStatus,
  UiTable,
  UiTime,
  useAction,
  type Column,
  type MenuItem,
} from '../kit/index.ts';
import InstanceFacts from './InstanceFacts.vue';
import { t } from './messages.ts';
import NumberDialog from './NumberDialog.vue';
import { stateTones, type InstanceRow, type ServiceDetail } from './rows.ts';

const props = defineProps<{ service: ServiceDetail }>();
const selectedId = ref<string>();
const selected = computed(
  () => props.service.instances.find(({ id }) => id === selectedId.value) ?? props.service.instances[0],
);
const weighing = shallowRef<InstanceRow>();

const columns = computed<Column<InstanceRow>[]>(() => [
  { id: 'address', label: t('address'), width: '2fr', mono: true, value: describeAddress },
  { id: 'state', label: t('state'), width: '108px', value: (row) => row.state },
  { id: 'cluster', label: t('cluster'), value: (row) => row.cluster },
  { id: 'weight', label: t('weight'), width: '68px', align: 'end', value: (row) => row.weight },
  { id: 'lease', label: t('lease'), width: '96px', value: (row) => t(`lease.${row.lease}`) },
  { id: 'beat', label: t('lastBeat'), width: '84px', value: (row) => row.lastBeatAt ?? 0 },
]);

const target = ({ ip, port }: InstanceRow): Inputs['services']['discardEdits'] => ({
  key: props.service.key,
  ip,
  port,
});
const edit = (row: InstanceRow, edits: Inputs['services']['edit']['edits']): Promise<void> =>
  api.services.edit.mutate({ ...target(row), edits });
const toggle = useAction((row: InstanceRow) => edit(row, { enabled: !row.enabled }));
const discard = useAction((row: InstanceRow) =>
  api.services.discardEdits.mutate({ ...target(row), seen: row.seenEdits }),
);
const remove = useAction(async (row: InstanceRow) => {
  const { undo } = await api.services.removeStatic.mutate({ ...target(row), seen: row.seenStatic });
  toast(t('removed', { address: describeAddress(row) }), { undo: () => api.configs.undo.mutate({ undo }) });
});

const moreActions = (row: InstanceRow): MenuItem[] => [
  { label: t('discardEdits'), icon: Undo2, disabled: !row.edited, run: () => discard.run(row) },
  { label: t('remove'), icon: Trash2, danger: true, disabled: row.lease !== 'persistent', run: () => remove.run(row) },
];
</script>

<template>
  <UiEmpty
    v-if="service.instanceCount === 0"
    :title="t('noInstances')"
    :hint="t(service.exists ? 'noInstancesHint' : 'unregisteredHint')"
  />
  <UiEmpty v-else-if="!selected" :title="t('noMatch')" />
  <div v-else class="pane">
    <UiTable
      :rows="service.instances"
      :columns="columns"
      :row-key="(row) => row.id"
      :label="t('instances')"
      :selected="selected.id"
      @select="selectedId = $event.id"
      @activate="weighing = $event"
    >
      <template #state="{ row }">
        <UiStatus :tone="stateTones[row.state]">{{ t(`state.${row.state}`) }}</UiStatus>
      </template>
      <template #beat="{ row }">
        <UiTime v-if="row.lastBeatAt" :at="row.lastBeatAt" />
        <span v-else class="muted">–</span>
      </template>
    </UiTable>
    <UiCutOff :shown="service.instances.length" :total="service.matchCount" filterable />
    <InstanceFacts :instance="selected">
      <UiButton small :icon="selected.enabled ? PowerOff : Power" @click="toggle.run(selected)">
        {{ t(selected.enabled ? 'takeOffline' : 'bringOnline') }}
      </UiButton>
      <UiButton small :icon="Scale" @click="weighing = selected">{{ t('editWeight') }}</UiButton>
      <UiMenu
        small
        :label="t('instanceActions', { address: describeAddress(selected) })"
        :items="moreActions(selected)"
      />
    </InstanceFacts>
  </div>
  <NumberDialog
    v-if="weighing"
    :title="t('weightOf', { address: describeAddress(weighing) })"
    :label="t('weight')"
    :hint="t('weightHint', { weight: weighing.registeredWeight })"
    :initial="weighing.weight"
    :max="maxWeight"
    :save="async (weight) => weighing && edit(weighing, { weight })"
    @close="weighing = undefined"
  />
</template>
