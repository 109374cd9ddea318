<script setup lang="ts">
import { computed, ref } from 'vue';
import { UiField, UiInput, UiSelect } from '../kit/index.ts';
import ChangeDialog from './ChangeDialog.vue';
import { t } from './messages.ts';
import type { ChangeRequest, NamingView } from './types.ts';

const props = defineProps<{ naming: NamingView }>();
const emit = defineEmits<{ close: [] }>();
const fills = ['none', 'cache', 'registry'] as const;
const fill = ref<(typeof fills)[number]>('none');
const sdk = ref('');
const request = computed((): ChangeRequest => ({
  action: 'switch',
  on: true,
  folder: props.naming.folder,
  sdk: sdk.value.trim() || undefined,
  fillFrom: fill.value === 'none' ? undefined : fill.value,
}));
</script>

<template>
  <ChangeDialog
    :title="t('turnOnTitle', { namespace: naming.namespace })"
    :action="t('turnOn')"
    :request="request"
    @close="emit('close')"
  >
    <UiField :label="t('fill')">
      <UiSelect v-model="fill" :options="fills.map((value) => ({ value, label: t(`fill.${value}`) }))" />
    </UiField>
    <UiField :label="t('sdk')" :hint="t('switchSdkHint', { readers: naming.readers })">
      <UiInput v-model="sdk" mono placeholder="java@2.5.1" />
    </UiField>
  </ChangeDialog>
</template>
