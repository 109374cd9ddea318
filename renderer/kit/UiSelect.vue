<script setup lang="ts" generic="Value">
import { ChevronDown } from 'lucide-vue-next';
import { useField } from './field.ts';
import type { Choice } from './types.ts';

defineProps<{ options: readonly Choice<Value>[]; label?: string; disabled?: boolean }>();
const model = defineModel<Value>({ required: true });
const field = useField();
</script>

<template>
  <span class="ui-select">
    <select v-model="model" class="control truncate" :aria-label="label" :disabled="disabled" v-bind="field">
      <option v-for="(option, index) in options" :key="index" :value="option.value">{{ option.label }}</option>
    </select>
    <ChevronDown :size="14" aria-hidden="true" />
  </span>
</template>

<style scoped>
.ui-select {
  position: relative;
  display: inline-flex;
  align-items: center;
  min-width: 0;
}
select {
  padding-right: 26px;
  appearance: none;
  cursor: pointer;
}
svg {
  position: absolute;
  right: 7px;
  color: var(--text-muted);
  pointer-events: none;
}
</style>
