<script setup lang="ts">
import { useId } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiInput } from '../kit/index.ts';

/** Suggests the namespaces that exist, and takes the id of a new one too. Start it blank: text in it filters the list. */
defineOptions({ inheritAttrs: false });
const model = defineModel<string>({ required: true });
const listId = useId();
const namespaces = useLive(['namespaces'], () => api.configs.namespaces.query());
</script>

<template>
  <UiInput v-model="model" mono :list="listId" v-bind="$attrs" />
  <datalist :id="listId">
    <option v-for="{ id, name } in namespaces.data" :key="id" :value="id" :label="name === id ? undefined : name" />
  </datalist>
</template>
