<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiField, UiInput, UiSelect } from '../kit/index.ts';
import { t } from './messages.ts';

/** An existing namespace, or the id of one to create. Empty while that is still to be typed. */
const model = defineModel<string>({ required: true });
const namespaces = useLive(['namespaces'], () => api.configs.namespaces.query());
const typing = ref(false);

const options = computed(() => {
  const known = (namespaces.data ?? []).map(({ id, name }) => ({
    value: id,
    label: id === name ? id : `${name} (${id})`,
  }));
  const isListed = typing.value || known.some(({ value }) => value === model.value);
  return [
    ...known,
    ...(isListed ? [] : [{ value: model.value, label: model.value }]),
    { value: '', label: t('newNamespace') },
  ];
});
const choice = computed({
  get: () => (typing.value ? '' : model.value),
  set(value) {
    typing.value = value === '';
    model.value = value;
  },
});
</script>

<template>
  <UiField :label="t('namespace')"><UiSelect v-model="choice" class="grow" :options="options" /></UiField>
  <UiField v-if="typing" :label="t('namespaceId')"><UiInput v-model.trim="model" mono required /></UiField>
</template>
