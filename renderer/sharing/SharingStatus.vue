<script setup lang="ts">
import { Container, RadioTower } from 'lucide-vue-next';
import { computed } from 'vue';
import { UiStatusItem } from '../kit/index.ts';
import { sharingLocation } from '../locations/sharing.ts';
import { t } from './messages.ts';
import { useSharing } from './store.ts';

const { status, trust, stop } = useSharing();
const label = computed(() => {
  const [first, ...others] = status.data?.addresses ?? [];
  return first
    ? t('sharedAt', { address: first.serverAddr }) + (others.length > 0 ? ` +${others.length}` : '')
    : t('on');
});
const trustLabel = computed(() => {
  const [first, ...others] = trust.data?.named ?? [];
  if (first === undefined) return trust.data?.containers ? t('trustingContainers') : undefined;
  const more = others.length + Number(trust.data?.containers);
  return t('trusting', { range: first }) + (more > 0 ? ` +${more}` : '');
});
</script>

<template>
  <template v-if="(status.data || trustLabel) && status.state !== 'stopped'">
    <UiStatusItem v-if="status.data" :to="sharingLocation" tone="warn" :icon="RadioTower">{{ label }}</UiStatusItem>
    <UiStatusItem v-if="trustLabel" :to="sharingLocation" tone="warn" :icon="Container">{{ trustLabel }}</UiStatusItem>
    <button type="button" class="end" :disabled="stop.busy" @click="stop.run()">{{ t('end') }}</button>
  </template>
</template>

<style scoped>
.end {
  flex: none;
  padding: 0 6px;
  color: var(--warn);
  text-decoration: underline;
}
</style>
