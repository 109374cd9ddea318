<script setup lang="ts" generic="Value">
import { useId } from 'vue';
import type { Choice } from './types.ts';

defineProps<{ options: readonly Choice<Value>[]; label: string }>();
const model = defineModel<Value>({ required: true });
const name = useId();
</script>

<template>
  <div class="ui-segmented" role="radiogroup" :aria-label="label">
    <label v-for="(option, index) in options" :key="index">
      <input v-model="model" type="radio" :name="name" :value="option.value" />
      {{ option.label }}
    </label>
  </div>
</template>

<style scoped>
.ui-segmented {
  display: inline-flex;
  flex: none;
  width: fit-content;
  height: var(--control-height);
  padding: 2px;
  border-radius: var(--radius);
  background: var(--bg-hover);
}
label {
  position: relative;
  display: grid;
  place-items: center;
  padding: 0 10px;
  border-radius: 4px;
  color: var(--text-muted);
  font-size: var(--text-sm);
  font-weight: 500;
  white-space: nowrap;
}
label:has(:checked) {
  background: var(--bg-raised);
  box-shadow: 0 0 0 1px var(--border-strong);
  color: var(--text);
}
label:has(:focus-visible) {
  outline: 2px solid var(--accent);
}
input {
  position: absolute;
  width: 100%;
  height: 100%;
  margin: 0;
  opacity: 0;
  cursor: pointer;
}
</style>
