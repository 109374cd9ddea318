<script setup lang="ts">
import { useField } from './field.ts';

defineProps<{ label?: string; mono?: boolean }>();
const model = defineModel<string>({ required: true });
const field = useField();
</script>

<template>
  <textarea
    v-model="model"
    class="control"
    :class="{ mono }"
    rows="3"
    spellcheck="false"
    :aria-label="label"
    v-bind="field"
  />
</template>

<style scoped>
textarea {
  padding: 5px 8px;
  resize: vertical;
}
</style>
