<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core';
import { computed, ref } from 'vue';
import { api, describeMessage, useLive, useServer } from '../api/index.ts';
import { UiCode, UiField, UiLive, UiNotice, UiSelect, UiSwitch, useAction } from '../kit/index.ts';
import AccountList from './AccountList.vue';
import { t } from './messages.ts';
import QrCode from './QrCode.vue';
import { useSharing } from './store.ts';
import TurnedAway from './TurnedAway.vue';

const everyNetwork = '0.0.0.0';

/** A new account is limited to `namespace` unless the user chooses others. */
defineProps<{ namespace?: string }>();
const server = useServer();
const { status, stop } = useSharing();
const networks = useLive(['sharing'], () => api.sharing.networks.query());
// Nothing marks a topic when a laptop joins a network.
useIntervalFn(() => void networks.reload(), 5000);

const host = ref(everyNetwork);
const hostChoices = computed(() => [
  { value: everyNetwork, label: t('everyNetwork') },
  ...(networks.data ?? []).map(({ address, network }) => ({ value: address, label: `${address} (${network})` })),
]);
const start = useAction(() => api.sharing.start.mutate({ host: host.value }), { inline: true });

const picked = ref<string>();
const addresses = computed(() => status.data?.addresses ?? []);
const shown = computed(
  () => addresses.value.find(({ serverAddr }) => serverAddr === picked.value) ?? addresses.value[0],
);
const addressChoices = computed(() =>
  addresses.value.map(({ serverAddr, network }) => ({ value: serverAddr, label: `${serverAddr} (${network})` })),
);
</script>

<template>
  <UiLive v-slot="{ data: session }" :of="status">
    <div class="share-panel stack">
      <UiField :label="t('share')" :hint="session ? t('onHint') : t('offHint')" :error="start.error" inline>
        <UiSwitch :model-value="!!session" @update:model-value="$event ? start.run() : stop.run()" />
      </UiField>
      <UiField v-if="!session && hostChoices.length > 2" :label="t('shareOn')" inline>
        <UiSelect v-model="host" :options="hostChoices" />
      </UiField>
      <UiNotice v-if="session && !shown" tone="warn">{{ t('noNetwork') }}</UiNotice>
      <template v-if="shown">
        <UiNotice v-if="shown.problem" tone="danger">{{ describeMessage(shown.problem) }}</UiNotice>
        <UiNotice v-if="server.state !== 'running'" tone="warn">{{ t('portsStopped') }}</UiNotice>
        <UiField v-if="addresses.length > 1" :label="t('linksFor')" inline>
          <UiSelect :model-value="shown.serverAddr" :options="addressChoices" @update:model-value="picked = $event" />
        </UiField>
        <div class="links">
          <QrCode class="qr" :text="shown.viewerLink" :label="t('qrCode')" />
          <div class="stack grow">
            <div>
              <h3>{{ t('watch') }}</h3>
              <p class="muted small">{{ t('watchHint') }}</p>
              <UiCode :text="shown.viewerLink" />
            </div>
            <div>
              <h3>{{ t('connect') }}</h3>
              <p class="muted small">{{ t('connectHint') }}</p>
              <UiCode :text="shown.serverAddr" />
            </div>
          </div>
        </div>
        <TurnedAway />
      </template>
      <AccountList :namespace="namespace" :server-addr="shown?.serverAddr" />
    </div>
  </UiLive>
</template>

<style scoped>
.share-panel {
  gap: 14px;
}
.share-panel :deep(h3) {
  font-weight: 500;
}
.links {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 16px;
  align-items: flex-start;
}
.links > .stack {
  flex-basis: 260px;
}
.links p {
  margin-bottom: 4px;
}
.qr {
  flex: none;
  width: 164px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
