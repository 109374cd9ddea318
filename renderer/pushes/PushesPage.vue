<script setup lang="ts">
import { ChartNoAxesGantt, Search, SearchX } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { api, useLive } from '../api/index.ts';
import {
  UiBadge,
  UiButton,
  UiEmpty,
  UiInput,
  UiList,
  UiLive,
  UiPage,
  UiSplit,
  UiTime,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import { t } from './messages.ts';
import PushDetail from './PushDetail.vue';
import PushProgress from './PushProgress.vue';

const text = ref('');
// Clients that leave change who is awaited without marking a push; the timer notices them.
const pushes = useLive(['pushes'], (query) => api.pushes.list.query(query), {
  args: () => ({ text: text.value }),
  keepPrevious: true,
  everyMs: 2000,
});
const pinned = useQueryParam('push');
const pinnedId = computed(() => Math.trunc(Number(pinned.value)) || undefined);
/** Until one is chosen, the page follows the newest. */
const shown = computed(() => pinnedId.value ?? pushes.data?.[0]?.id);
const clear = useAction(async () => {
  await api.pushes.clear.mutate();
  pinned.value = '';
});
</script>

<template>
  <UiPage :title="t('title')">
    <template #actions>
      <UiButton v-if="pinned" variant="ghost" @click="pinned = ''">{{ t('latest') }}</UiButton>
      <UiButton v-if="pushes.data?.length && !text" :busy="clear.busy" @click="clear.run()">{{ t('clear') }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="pushes">
      <UiEmpty v-if="data.length === 0 && !text" :icon="ChartNoAxesGantt" :title="t('empty')" :hint="t('emptyHint')">
        <UiButton to="/configs">{{ t('openConfigs') }}</UiButton>
      </UiEmpty>
      <UiSplit v-else id="pushes.list" :size="260" :min="220">
        <template #start>
          <div class="toolbar">
            <UiInput
              v-model="text"
              class="grow"
              type="search"
              :icon="Search"
              :label="t('search')"
              :placeholder="t('search')"
            />
          </div>
          <UiList
            v-slot="{ row }"
            :rows="data"
            :row-key="({ id }) => String(id)"
            :row-height="48"
            :selected="String(shown)"
            :label="t('title')"
            @select="pinned = String($event.id)"
          >
            <div class="grow">
              <p class="row">
                <span class="grow truncate">{{ row.key.dataId }}</span>
                <UiBadge v-if="row.gray" tone="accent">{{ t('gray', { name: row.gray }) }}</UiBadge>
                <UiBadge v-if="row.action === 'delete'">{{ t('delete') }}</UiBadge>
              </p>
              <p class="row small">
                <PushProgress class="grow" :push="row" />
                <UiTime class="muted" :at="row.at" />
              </p>
            </div>
          </UiList>
        </template>
        <template #end>
          <PushDetail v-if="shown" :id="pinnedId" :config="pinnedId ? '' : text" />
          <UiEmpty v-else :icon="SearchX" :title="t('noMatch')" />
        </template>
      </UiSplit>
    </UiLive>
  </UiPage>
</template>
