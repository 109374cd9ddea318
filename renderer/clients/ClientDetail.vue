<script setup lang="ts">
import { Pencil, Unplug, X, Zap } from 'lucide-vue-next';
import { computed, defineAsyncComponent, ref } from 'vue';
import type { ClientRow } from '../../server/tools/inspect/client-list.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiEmpty, UiIconButton, UiLive, UiNotice, UiTabs, useQueryParam } from '../kit/index.ts';
import { describeSdk, protocolName } from '../traffic/describe.ts';
import ClientFacts from './ClientFacts.vue';
import ClientHoldings from './ClientHoldings.vue';
import { t } from './messages.ts';
import RenameDialog from './RenameDialog.vue';
import WireLog from './WireLog.vue';

const SimulatedClientPanel = defineAsyncComponent(() => import('../simulator/SimulatedClientPanel.vue'));

const props = defineProps<{ id: string }>();
const emit = defineEmits<{ close: []; fault: [client: ClientRow] }>();
const client = useLive(['clients'], (id) => api.clients.get.query({ id }), { args: () => props.id });
const renaming = ref(false);

const chosen = useQueryParam('panel', 'configs');
const tabs = computed(() => {
  const names = ['configs', 'log', ...(client.data?.simulatedId ? (['simulator'] as const) : []), 'details'] as const;
  return names.map((value) => ({ value, label: t(value) }));
});
const panel = computed(() => (tabs.value.some(({ value }) => value === chosen.value) ? chosen.value : 'configs'));
</script>

<template>
  <UiLive v-slot="{ data }" :of="client">
    <UiEmpty v-if="!data" :icon="Unplug" :title="t('gone')" :hint="t('goneHint')">
      <UiButton @click="emit('close')">{{ t('close') }}</UiButton>
    </UiEmpty>
    <section v-else class="pane" :aria-label="data.nickname">
      <div class="toolbar">
        <h2 class="truncate">{{ data.nickname }}</h2>
        <UiIconButton small :icon="Pencil" :label="t('rename')" @click="renaming = true" />
        <span class="grow truncate muted">{{
          [describeSdk(data), protocolName(data.protocol), data.ip].filter(Boolean).join(' · ')
        }}</span>
        <UiIconButton :icon="Zap" :label="t('faultFor', { name: data.nickname })" @click="emit('fault', data)" />
        <UiIconButton :icon="X" :label="t('close')" @click="emit('close')" />
      </div>
      <UiNotice v-if="data.processes > 1" banner>{{ t('groupHint', { count: data.processes }) }}</UiNotice>
      <UiTabs :model-value="panel" :tabs="tabs" :label="t('views')" @update:model-value="chosen = $event">
        <ClientHoldings v-if="panel === 'configs'" :id="id" :can-ask="data.canAsk" />
        <WireLog v-else-if="panel === 'log'" :id="id" />
        <SimulatedClientPanel v-else-if="panel === 'simulator' && data.simulatedId" :simulated-id="data.simulatedId" />
        <ClientFacts v-else :client="data" />
      </UiTabs>
      <RenameDialog v-if="renaming" :id="id" :nickname="data.nickname" @close="renaming = false" />
    </section>
  </UiLive>
</template>
