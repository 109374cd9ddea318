<script setup lang="ts">
import { Layers, Zap } from 'lucide-vue-next';
import { computed } from 'vue';
import type { ClientRow } from '../../server/tools/inspect/client-list.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import { UiBadge, UiIconButton, UiTable, UiTime, type Column } from '../kit/index.ts';
import { describeSdk, protocolName } from '../traffic/describe.ts';
import ClientState from './ClientState.vue';
import { t } from './messages.ts';
import PollCountdown from './PollCountdown.vue';

defineProps<{ rows: readonly ClientRow[]; selected: string }>();
const emit = defineEmits<{ select: [client: ClientRow]; fault: [client: ClientRow] }>();

const columns = computed((): Column<ClientRow>[] => [
  { id: 'client', label: t('client'), width: '2fr' },
  { id: 'app', label: t('app') },
  { id: 'sdk', label: t('sdk') },
  { id: 'protocol', label: t('protocol'), width: '72px' },
  { id: 'ip', label: t('ip'), mono: true },
  { id: 'state', label: t('state'), width: '190px' },
  { id: 'activity', label: t('activity'), width: '140px' },
  { id: 'actions', label: t('faulted'), width: '76px', align: 'end' },
]);
</script>

<template>
  <UiTable
    :rows="rows"
    :columns="columns"
    :row-key="({ id }) => id"
    :selected="selected"
    :label="t('title')"
    @select="emit('select', $event)"
  >
    <template #client="{ row }">
      <span class="truncate" :class="{ muted: row.leftAt }" :title="row.nickname">{{ row.nickname }}</span>
      <UiBadge v-if="row.processes > 1" tone="accent" :icon="Layers">{{
        t('group', { count: row.processes })
      }}</UiBadge>
      <UiBadge v-if="row.simulatedId">{{ t('simulatedBadge') }}</UiBadge>
      <UiBadge v-if="row.faulted" tone="warn" :icon="Zap">{{ t('faulted') }}</UiBadge>
    </template>
    <template #app="{ row }"
      ><span class="truncate">{{ row.app }}</span></template
    >
    <template #sdk="{ row }"
      ><span class="truncate">{{ describeSdk(row) }}</span></template
    >
    <template #protocol="{ row }">{{ protocolName(row.protocol) }}</template>
    <template #ip="{ row }"
      ><span class="truncate">{{ row.ip }}</span></template
    >
    <template #state="{ row }">
      <ClientState :of="row" />
    </template>
    <template #activity="{ row }">
      <PollCountdown v-if="row.poll" v-bind="row.poll" />
      <UiTime v-else class="muted" :at="row.leftAt ?? row.lastSeenAt" />
    </template>
    <template #actions="{ row }">
      <FeatureSlot name="clientActions" :pass="{ clientId: row.id }" />
      <UiIconButton small :icon="Zap" :label="t('faultFor', { name: row.nickname })" @click.stop="emit('fault', row)" />
    </template>
  </UiTable>
</template>
