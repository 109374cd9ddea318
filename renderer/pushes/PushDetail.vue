<script setup lang="ts">
import { History, RadioTower, Search } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import { formatClock, UiEmpty, UiInput, UiLive } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { followLocation } from '../locations/follow.ts';
import { describePlace, shortMd5 } from '../traffic/describe.ts';
import PageStepper from '../traffic/PageStepper.vue';
import { usePaging } from '../traffic/paging.ts';
import { t } from './messages.ts';
import PushSummary from './PushSummary.vue';
import PushWaterfall from './PushWaterfall.vue';

/**
 * Without `id`, the server picks the newest push that matches `config`. Passing each new id instead would discard
 * every answer when publishes come faster than answers.
 */
const props = defineProps<{ id?: number; config: string }>();
const paging = usePaging(() => props.id);
const push = useLive(['pushes', 'faults', 'switches'], (query) => api.pushes.get.query(query), {
  args: () => ({ ...props, ...paging }),
  keepPrevious: true,
  everyMs: 1000,
});
const isFollowed = (via: string): via is 'team' | 'override' => via === 'team' || via === 'override';
</script>

<template>
  <UiLive v-slot="{ data }" :of="push">
    <UiEmpty v-if="!data" :icon="History" :title="t('gone')" />
    <section v-else class="pane" :aria-label="data.key.dataId">
      <div class="toolbar">
        <h2 class="truncate">
          <RouterLink :to="isFollowed(data.via) ? followLocation(data.key) : configLocation(data.key)">{{
            data.key.dataId
          }}</RouterLink>
        </h2>
        <span class="grow truncate muted">{{ describePlace(data.key) }}</span>
        <span class="truncate muted small numeric">
          {{ t(data.action) }} {{ formatClock(data.at) }} ·
          {{ isFollowed(data.via) ? t(`by.${data.via}`) : t('via', { via: data.via }) }} ·
          <code :title="data.md5">{{ shortMd5(data.md5) }}</code>
        </span>
      </div>
      <PushSummary :push="data" />
      <UiEmpty
        v-if="data.listeners === 0"
        :icon="RadioTower"
        :title="t(data.unaffected > 0 ? 'noneAffected' : 'noListeners')"
        :hint="t(data.unaffected > 0 ? 'unaffectedHint' : 'noListenersHint')"
      />
      <template v-else>
        <div v-if="paging.text || data.listeners > data.lanes.pageSize" class="toolbar">
          <UiInput
            v-model="paging.text"
            type="search"
            :icon="Search"
            :label="t('searchClients')"
            :placeholder="t('searchClients')"
          />
        </div>
        <PushWaterfall
          :key="data.lanes.page"
          :stored-ms="data.storedMs"
          :span-ms="data.spanMs"
          :lanes="data.lanes.rows"
        />
        <PageStepper :of="data.lanes" @turn="paging.page = $event" />
        <p class="footnote">{{ t('meaning') }}</p>
      </template>
    </section>
  </UiLive>
</template>
