<script setup lang="ts">
import { computed } from 'vue';
import { describeAddress, type Instance } from '../../server/model/service.ts';
import { UiCutOff, UiEmpty, UiStatus, UiTable, type Column } from '../kit/index.ts';
import { t } from './messages.ts';
import { stateTones, type ServiceDetail } from './rows.ts';

const props = defineProps<{ service: ServiceDetail }>();
const stateOf = ({ healthy }: Instance): 'healthy' | 'unhealthy' => (healthy ? 'healthy' : 'unhealthy');
const columns = computed<Column<Instance>[]>(() => [
  { id: 'address', label: t('address'), width: '1.5fr', mono: true, value: describeAddress },
  { id: 'state', label: t('state'), width: '132px', value: stateOf },
  {
    id: 'from',
    label: t('team.from'),
    width: '110px',
    value: () => t(props.service.team?.live ? 'team.live' : 'team.recorded'),
  },
  { id: 'cluster', label: t('cluster'), value: (row) => row.cluster },
  { id: 'weight', label: t('weight'), width: '68px', align: 'end', value: (row) => row.weight },
  {
    id: 'metadata',
    label: t('metadata'),
    width: '2fr',
    mono: true,
    value: ({ metadata }) =>
      Object.entries(metadata)
        .map((pair) => pair.join('='))
        .join(', '),
  },
]);
</script>

<template>
  <UiEmpty v-if="service.team?.count === undefined" tone="warn" :title="t('team.unknown')" />
  <UiEmpty
    v-else-if="service.teamInstances.length === 0"
    :title="t(service.team.count > 0 ? 'noMatch' : 'team.none')"
  />
  <div v-else class="pane">
    <UiTable
      :rows="service.teamInstances"
      :columns="columns"
      :row-key="(row) => `${describeAddress(row)} ${row.cluster}`"
      :label="t('team.tab')"
    >
      <template #state="{ row }">
        <UiStatus :tone="service.team.live ? stateTones[stateOf(row)] : 'neutral'">{{
          t(service.team.live ? `state.${stateOf(row)}` : `team.was-${stateOf(row)}`)
        }}</UiStatus>
      </template>
    </UiTable>
    <UiCutOff :shown="service.teamInstances.length" :total="service.team.count" filterable />
  </div>
</template>
