<script setup lang="ts">
import { computed } from 'vue';
import type { Outputs } from '../api/index.ts';
import { formatDateTime, UiFacts } from '../kit/index.ts';
import { describeSdk, protocolName } from '../traffic/describe.ts';
import { t } from './messages.ts';

const { client } = defineProps<{ client: NonNullable<Outputs['clients']['get']> }>();
const facts = computed(() => [
  { label: t('app'), value: client.app || undefined },
  { label: t('sdk'), value: describeSdk(client) || undefined },
  { label: t('protocol'), value: protocolName(client.protocol) },
  { label: t('ip'), value: client.ip, mono: true },
  { label: t('address'), value: client.address, mono: true },
  { label: t('firstSeen'), value: formatDateTime(client.firstSeenAt) },
  { label: t('leftAt'), value: client.leftAt && formatDateTime(client.leftAt) },
]);
const labels = computed(() =>
  Object.entries(client.labels).map(([label, value]) => ({ label, value, mono: true, copy: true })),
);
</script>

<template>
  <div class="facts scroll padded" tabindex="0" role="group" :aria-label="t('details')">
    <UiFacts :facts="facts" />
    <div class="stack">
      <h3>{{ t('labels') }}</h3>
      <UiFacts :facts="labels" />
    </div>
  </div>
</template>

<style scoped>
.facts {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  align-items: start;
  gap: 24px;
}
</style>
