<script setup lang="ts">
import { MonitorSmartphone, Search, SearchX } from 'lucide-vue-next';
import { computed, shallowRef } from 'vue';
import type { ClientFilter, ClientRow } from '../../server/tools/inspect/client-list.ts';
import { api, useLive, useServer } from '../api/index.ts';
import FaultDialog from '../faults/FaultDialog.vue';
import {
  formatNumber,
  UiButton,
  UiEmpty,
  UiInput,
  UiLive,
  UiSegmented,
  UiSplit,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import SimulateButton from '../simulator/SimulateButton.vue';
import PageStepper from '../traffic/PageStepper.vue';
import { usePaging } from '../traffic/paging.ts';
import ClientDetail from './ClientDetail.vue';
import ClientTable from './ClientTable.vue';
import { t } from './messages.ts';

const server = useServer();
const selected = useQueryParam('client');
const filter = useQueryParam<ClientFilter>('show', 'all');
const paging = usePaging(() => filter.value);
const clients = useLive(['clients', 'configs', 'faults'], (query) => api.clients.list.query(query), {
  args: () => ({ ...paging, filter: filter.value }),
  keepPrevious: true,
});
const filters = computed(() =>
  (['all', 'behind', 'unknown', 'left'] as const).map((value) => ({
    value,
    label: t(`filter.${value}`, { count: formatNumber(clients.data?.counts[value] ?? 0) }),
  })),
);
const faultTarget = shallowRef<ClientRow>();
const forget = useAction(() => api.clients.forgetDeparted.mutate());
</script>

<template>
  <UiLive v-slot="{ data }" :of="clients">
    <UiEmpty
      v-if="data.counts.all === 0 && !selected"
      :icon="MonitorSmartphone"
      :title="t('empty')"
      :hint="t('emptyHint', { address: server.address })"
    >
      <SimulateButton variant="primary" />
      <UiButton to="/">{{ t('connect') }}</UiButton>
    </UiEmpty>
    <UiSplit v-else id="clients.detail" vertical :size="230" :min="140">
      <template #start>
        <div class="toolbar">
          <UiInput
            v-model="paging.text"
            class="search"
            type="search"
            :icon="Search"
            :label="t('search')"
            :placeholder="t('search')"
          />
          <UiSegmented v-model="filter" class="numeric" :options="filters" :label="t('show')" />
          <span class="grow" />
          <UiButton v-if="data.counts.left > 0" variant="ghost" @click="forget.run()">{{ t('forget') }}</UiButton>
        </div>
        <UiEmpty v-if="data.total === 0" :icon="SearchX" :title="t('noMatch')" />
        <ClientTable
          v-else
          :key="data.page"
          :rows="data.rows"
          :selected="selected"
          @select="selected = $event.id"
          @fault="faultTarget = $event"
        />
        <PageStepper :of="data" @turn="paging.page = $event" />
      </template>
      <template v-if="selected" #end>
        <ClientDetail :id="selected" :key="selected" @fault="faultTarget = $event" @close="selected = ''" />
      </template>
    </UiSplit>
  </UiLive>
  <FaultDialog v-if="faultTarget" :client="faultTarget" @close="faultTarget = undefined" />
</template>

<style scoped>
.search {
  flex: 0 1 280px;
}
</style>
