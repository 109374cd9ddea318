<script setup lang="ts">
import { RadioTower } from 'lucide-vue-next';
import { computed } from 'vue';
import { UiStatusItem } from '../kit/index.ts';
import { sharingLocation } from '../locations/sharing.ts';
import { t } from './messages.ts';
import { useSharing } from './store.ts';

const { status, stop } = useSharing();
const label = computed(() => {
  const [first, ...others] = status.data?.addresses ?? [];
  return first
    ? t('sharedAt', { address: first.serverAddr }) + (others.length > 0 ? ` +${others.length}` : '')
    : t('on');
});
</script>

<template>
  <template v-if="status.data && status.state !== 'stopped'">
    <UiStatusItem :to="sharingLocation" tone="warn" :icon="RadioTower">{{ label }}</UiStatusItem>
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
