<script setup lang="ts">
import { computed } from 'vue';
import { UiField, UiSection, UiSelect, UiSwitch } from '../kit/index.ts';
import { t } from './messages.ts';

interface FixedPolling {
  fixedPolling: boolean;
  pollIntervalMs: number;
}

const { state } = defineProps<{ state: FixedPolling }>();
const emit = defineEmits<{ set: [values: Partial<FixedPolling>] }>();

/** A script may have set an interval that is not offered. */
const intervals = computed(() =>
  [...new Set([1000, 3000, 5000, 10_000, 20_000, state.pollIntervalMs])]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: t('seconds', { seconds: value / 1000 }) })),
);
</script>

<template>
  <UiSection :title="t('polling')" :hint="t('pollingHint')">
    <UiField :label="t('fixedPolling')" :hint="t('fixedPollingHint')" inline>
      <UiSwitch :model-value="state.fixedPolling" @update:model-value="emit('set', { fixedPolling: $event })" />
    </UiField>
    <UiField :label="t('interval')" :hint="t('intervalHint')" inline>
      <UiSelect
        :model-value="state.pollIntervalMs"
        :options="intervals"
        @update:model-value="emit('set', { pollIntervalMs: $event })"
      />
    </UiField>
  </UiSection>
</template>
