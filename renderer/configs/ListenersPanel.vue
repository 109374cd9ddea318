<script setup lang="ts">
import { RadioTower } from 'lucide-vue-next';
import { useRouter } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiButton, UiEmpty, UiList, UiLive } from '../kit/index.ts';
import { clientLocation } from '../locations/client.ts';
import { protocolName } from '../traffic/describe.ts';
import StandingStatus from '../traffic/StandingStatus.vue';
import { t } from './messages.ts';

const props = defineProps<{ configKey: ConfigKey }>();
const router = useRouter();
const listeners = useLive(['clients', 'configs'], (key) => api.configs.listeners.query(key), {
  args: () => props.configKey,
});
</script>

<template>
  <UiLive v-slot="{ data }" :of="listeners">
    <UiEmpty v-if="data.total === 0" :icon="RadioTower" :title="t('noListeners')" :hint="t('noListenersHint')">
      <UiButton to="/">{{ t('connect') }}</UiButton>
    </UiEmpty>
    <template v-else>
      <p class="summary muted small numeric" role="status">
        {{ t('caughtUp', { current: data.total - data.behind - data.unknown, total: data.total }) }}
      </p>
      <UiList
        v-slot="{ row }"
        :rows="data.listeners"
        :row-key="({ id }) => id"
        :row-height="46"
        :label="t('listeners')"
        @select="router.push(clientLocation($event.id))"
      >
        <div class="grow">
          <p class="row">
            <span class="grow truncate">{{ row.nickname }}</span>
            <span class="row small"><StandingStatus :of="{ standing: row.standing }" /></span>
          </p>
          <p class="row muted small">
            <span class="grow truncate">{{
              [`${row.sdk} ${row.sdkVersion}`.trim(), protocolName(row.protocol), row.ip].filter(Boolean).join(' · ')
            }}</span>
            <UiBadge v-if="row.gray" tone="accent">{{ t('gray', { name: row.gray }) }}</UiBadge>
          </p>
        </div>
      </UiList>
    </template>
  </UiLive>
</template>

<style scoped>
.summary {
  padding: 12px 14px 0;
}
</style>
