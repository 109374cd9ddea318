<script setup lang="ts" generic="Value extends string | number">
import type { Component } from 'vue';
import { useField } from './field.ts';

defineOptions({ inheritAttrs: false });
/** Outside a UiField it needs `label`. With `type="number"` the model is a number. */
defineProps<{ label?: string; icon?: Component; mono?: boolean }>();
const model = defineModel<Value>({ required: true });
const field = useField();
</script>

<template>
  <span class="ui-input" :class="$attrs.class">
    <component :is="icon" v-if="icon" :size="14" class="icon" aria-hidden="true" />
    <input
      v-model="model"
      :aria-label="label"
      autocomplete="off"
      spellcheck="false"
      v-bind="{ ...field, ...$attrs, class: ['control', { mono }] }"
    />
  </span>
</template>

<style scoped>
.ui-input {
  position: relative;
  display: flex;
  flex: 1 1 auto;
  align-items: center;
  min-width: 0;
}
.icon {
  position: absolute;
  left: 8px;
  color: var(--text-muted);
  pointer-events: none;
}
.icon + input {
  padding-left: 28px;
}
</style>
