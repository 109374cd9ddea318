<script setup lang="ts">
import { computed } from 'vue';
import { UiCutOff, UiEmpty, UiNotice, UiStatus, UiTable, UiTime, type Column } from '../kit/index.ts';
import CallerLink from './CallerLink.vue';
import { t } from './messages.ts';
import { stateTones, type ServiceDetail, type SubscriberRow } from './rows.ts';

const props = defineProps<{ service: ServiceDetail }>();
const sentEmptyList = computed(() => props.service.subscribers.some(({ holds, pushedAt }) => holds === 0 && pushedAt));

const transports = { connection: 'gRPC', datagram: 'UDP' };
const columns = computed<Column<SubscriberRow>[]>(() => [
  { id: 'client', label: t('client'), width: '3fr', value: ({ caller }) => caller.client?.nickname ?? caller.address },
  { id: 'state', label: t('state'), width: '108px', value: (row) => row.state },
  { id: 'holds', label: t('holds'), width: '80px', align: 'end', value: (row) => row.holds },
  { id: 'clusters', label: t('clusters'), value: (row) => row.clusters.join(', ') || t('allClusters') },
  { id: 'transport', label: t('transport'), width: '60px', value: (row) => transports[row.transport] },
  { id: 'pushed', label: t('lastPush'), width: '84px', value: (row) => row.pushedAt ?? 0 },
]);
</script>

<template>
  <UiEmpty v-if="service.subscriberCount === 0" :title="t('noSubscribers')" :hint="t('noSubscribersHint')" />
  <div v-else class="pane">
    <UiNotice v-if="sentEmptyList" banner>{{ t('emptyIgnored') }}</UiNotice>
    <UiTable :rows="service.subscribers" :columns="columns" :row-key="(row) => row.id" :label="t('subscribers')">
      <template #client="{ row }"><CallerLink :caller="row.caller" /></template>
      <template #state="{ row }">
        <UiStatus :tone="stateTones[row.state]">{{ t(`state.${row.state}`) }}</UiStatus>
      </template>
      <template #pushed="{ row }">
        <UiTime v-if="row.pushedAt" :at="row.pushedAt" />
        <span v-else class="muted">–</span>
      </template>
    </UiTable>
    <UiCutOff :shown="service.subscribers.length" :total="service.subscriberCount" />
  </div>
</template>
