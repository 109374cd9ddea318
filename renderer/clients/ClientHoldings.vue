<script setup lang="ts">
import { FileCode, Search, SearchX } from 'lucide-vue-next';
import { computed, shallowRef } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import type { HoldingRow } from '../../server/tools/inspect/client-holdings.ts';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiButton, UiEmpty, UiInput, UiLive, UiTable, type Column } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { describePlace, shortMd5 } from '../traffic/describe.ts';
import PageStepper from '../traffic/PageStepper.vue';
import { usePaging } from '../traffic/paging.ts';
import StandingStatus from '../traffic/StandingStatus.vue';
import AskDialog from './AskDialog.vue';
import { t } from './messages.ts';

/** A shorter list needs no filter. */
const FILTER_FROM = 12;

const props = defineProps<{ id: string; canAsk: boolean }>();
const paging = usePaging();
const holdings = useLive(['clients', 'configs', 'faults', 'switches'], (query) => api.clients.holdings.query(query), {
  args: () => ({ id: props.id, ...paging }),
  keepPrevious: true,
});
const asked = shallowRef<ConfigKey>();

const columns = computed((): Column<HoldingRow>[] => [
  { id: 'config', label: t('config'), width: '3fr' },
  { id: 'held', label: t('held'), width: '90px', mono: true },
  { id: 'current', label: t('current'), width: '90px', mono: true },
  { id: 'state', label: t('state'), width: '2fr' },
  ...(props.canAsk ? [{ id: 'ask', label: t('memory'), width: '90px', align: 'end' as const }] : []),
]);
</script>

<template>
  <UiLive v-slot="{ data }" :of="holdings">
    <div v-if="paging.text || data.total >= FILTER_FROM" class="toolbar">
      <UiInput
        v-model="paging.text"
        type="search"
        :icon="Search"
        :label="t('searchConfigs')"
        :placeholder="t('searchConfigs')"
      />
    </div>
    <UiEmpty v-if="data.total === 0 && paging.text" :icon="SearchX" :title="t('noConfigMatch')" />
    <UiEmpty v-else-if="data.total === 0" :icon="FileCode" :title="t('noConfigs')" :hint="t('noConfigsHint')" />
    <UiTable
      v-else
      :key="data.page"
      :rows="data.rows"
      :columns="columns"
      :row-key="({ key }) => keyId(key)"
      :label="t('configs')"
    >
      <template #config="{ row }">
        <RouterLink class="truncate" :to="configLocation(row.key)">{{ row.key.dataId }}</RouterLink>
        <span class="place truncate muted small">{{ describePlace(row.key) }}</span>
        <UiBadge v-if="row.gray" tone="accent">{{ t('gray', { name: row.gray }) }}</UiBadge>
      </template>
      <template #held="{ row }"
        ><span :title="row.heldMd5">{{ shortMd5(row.heldMd5) }}</span></template
      >
      <template #current="{ row }"
        ><span :title="row.currentMd5">{{ shortMd5(row.currentMd5) }}</span></template
      >
      <template #state="{ row }">
        <StandingStatus :of="row" />
      </template>
      <template #ask="{ row }">
        <UiButton small :aria-label="t('askAbout', { name: row.key.dataId })" @click="asked = row.key">{{
          t('ask')
        }}</UiButton>
      </template>
    </UiTable>
    <PageStepper :of="data" @turn="paging.page = $event" />
  </UiLive>
  <AskDialog v-if="asked" :id="id" :config-key="asked" @close="asked = undefined" />
</template>

<style scoped>
.place {
  flex-shrink: 100;
}
</style>
