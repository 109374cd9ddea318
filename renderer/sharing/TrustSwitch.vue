<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core';
import { api, describeMessage, useLive } from '../api/index.ts';
import { UiField, UiLive, UiNotice, UiSwitch, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import { useSharing } from './store.ts';

const { trust } = useSharing();
const offered = useLive(['sharing'], () => api.sharing.containerNetworks.query());
// Nothing marks a topic when Compose makes a network.
useIntervalFn(() => void offered.reload(), 5000);
const set = useAction((on: boolean) => api.sharing.trustContainers.mutate({ on }), { inline: true });
</script>

<template>
  <UiLive v-slot="{ data }" :of="trust">
    <div class="stack">
      <UiField :label="t('trustContainers')" :hint="t('trustHint')" :error="set.error" inline>
        <UiSwitch :model-value="data.containers" @update:model-value="set.run" />
      </UiField>
      <p v-for="{ network, range, address } in offered.data" :key="address" class="small">
        <code>{{ range }}</code> <span class="muted">{{ t('containerNetwork', { network, address }) }}</span>
      </p>
      <p v-if="offered.data?.length === 0" class="muted small">{{ t('noContainerNetwork') }}</p>
      <UiNotice v-if="data.named.length > 0" tone="warn">{{
        t('namedRanges', { ranges: data.named.join(', ') })
      }}</UiNotice>
      <template v-for="{ serverAddr, problem } in data.addresses" :key="serverAddr">
        <UiNotice v-if="problem" tone="danger" :title="serverAddr">{{ describeMessage(problem) }}</UiNotice>
      </template>
    </div>
  </UiLive>
</template>
