<script setup lang="ts">
import { FileCode, FilePen, Server } from 'lucide-vue-next';
import { ref } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiButton, UiLive, UiSplit, UiTime } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import StandingStatus from '../traffic/StandingStatus.vue';
import { t } from './messages.ts';
import { usePendingChange } from './pending.ts';
import PlaceCard from './PlaceCard.vue';
import ValueDiff from './ValueDiff.vue';

const props = defineProps<{ configKey: ConfigKey }>();
const changes = usePendingChange();
const detail = useLive(['files', 'configs', 'clients'], (key) => api.files.config.query(key), {
  args: () => props.configKey,
});
const compared = ref('');
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <h2 class="truncate">{{ configKey.dataId }}</h2>
      <span class="grow truncate muted small">{{ configKey.namespace }} / {{ configKey.group }}</span>
      <UiButton v-if="detail.data?.server" small variant="ghost" :icon="FileCode" :to="configLocation(configKey)">{{
        t('openConfig')
      }}</UiButton>
      <UiButton small :icon="FilePen" @click="changes.pending = { kind: 'override', key: configKey }">{{
        t('override')
      }}</UiButton>
    </div>
    <UiLive v-slot="{ data }" :of="detail">
      <UiSplit id="files.diff" vertical fixed="end" :size="220" :min="120">
        <template #start>
          <div class="scroll padded stack grow cards">
            <section class="card server" :aria-label="t('thisServer')">
              <div class="row">
                <Server :size="14" class="muted" aria-hidden="true" />
                <h3>{{ t('thisServer') }}</h3>
                <template v-if="data.server">
                  <span class="mono small muted grow">{{ data.server.md5.slice(0, 8) }}</span>
                  <UiTime class="small muted" :at="data.server.publishedAt" />
                </template>
                <span v-else class="muted">{{ t('notOnServer') }}</span>
              </div>
              <div v-for="client in data.clients" :key="client.id" class="row client">
                <RouterLink class="truncate" :to="{ path: '/clients', query: { client: client.id } }">{{
                  client.nickname
                }}</RouterLink>
                <span class="muted small grow truncate">{{ client.sdk }}</span>
                <UiBadge v-if="client.overridden" tone="warn">{{ t('readsFailover') }}</UiBadge>
                <UiBadge v-if="client.matches">{{ t(`holds.${client.matches}`) }}</UiBadge>
                <StandingStatus v-if="!client.overridden" :of="client" />
                <UiTime v-if="client.at" class="small muted" :at="client.at" />
              </div>
            </section>
            <PlaceCard
              v-for="place in data.places"
              :key="place.id"
              :config-key="configKey"
              :place="place"
              :server-md5="data.server?.md5"
              @compare="compared = $event"
            />
            <p v-if="data.hasHiddenFiles" class="muted">{{ t('hiddenFiles') }}</p>
            <p v-else-if="data.places.length === 0" class="muted">{{ t('noFilesHint') }}</p>
          </div>
        </template>
        <template #end><ValueDiff v-model="compared" :data-id="configKey.dataId" :detail="data" /></template>
      </UiSplit>
    </UiLive>
  </div>
</template>

<style scoped>
.cards {
  gap: 10px;
}
.server {
  padding: 10px 12px;
}
.client {
  margin-top: 6px;
  padding-left: 22px;
}
</style>
