<script setup lang="ts">
import { computed } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiSelect } from '../kit/index.ts';

defineProps<{ label?: string }>();
const model = defineModel<string>({ required: true });
const namespaces = useLive(['namespaces'], () => api.configs.namespaces.query());
const options = computed(() => {
  const known = (namespaces.data ?? []).map(({ id, name }) => ({
    value: id,
    label: name === id ? id : `${name} (${id})`,
  }));
  return known.some(({ value }) => value === model.value)
    ? known
    : [...known, { value: model.value, label: model.value }];
});
</script>

<template>
  <UiSelect v-model="model" :options="options" :label="label" />
</template>
