<script setup lang="ts">
import { computed, defineAsyncComponent } from 'vue';
import { UiPage, UiSegmented, useQueryParam } from '../kit/index.ts';
import SimulateButton from '../simulator/SimulateButton.vue';
import ClientBrowser from './ClientBrowser.vue';
import { t } from './messages.ts';

const SimulatedClients = defineAsyncComponent(() => import('../simulator/SimulatedClients.vue'));

const tab = useQueryParam<'server' | 'simulator'>('tab', 'server');
const tabs = computed(() => [
  { value: 'server' as const, label: t('connected') },
  { value: 'simulator' as const, label: t('simulated') },
]);
</script>

<template>
  <UiPage :title="t('title')">
    <template #toolbar><UiSegmented v-model="tab" :options="tabs" :label="t('source')" /></template>
    <template #actions><SimulateButton /></template>
    <SimulatedClients v-if="tab === 'simulator'" />
    <ClientBrowser v-else />
  </UiPage>
</template>
