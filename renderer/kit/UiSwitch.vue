<script setup lang="ts">
import { useField } from './field.ts';

defineProps<{ label?: string }>();
const model = defineModel<boolean>({ required: true });
const field = useField();
</script>

<template>
  <button
    type="button"
    role="switch"
    class="ui-switch"
    :aria-checked="model"
    :aria-label="label"
    v-bind="field"
    @click="model = !model"
  />
</template>

<style scoped>
.ui-switch {
  display: inline-flex;
  flex: none;
  width: 32px;
  height: 18px;
  padding: 2px;
  border-radius: 9px;
  outline-offset: 2px;
  background: light-dark(#8d919c, #5d616d);
  transition: background 0.12s;
}
.ui-switch::before {
  width: 14px;
  height: 14px;
  border-radius: 50%;
  background: var(--on-solid);
  content: '';
  transition: translate 0.12s;
}
.ui-switch[aria-checked='true'] {
  background: var(--accent-solid);
}
.ui-switch[aria-checked='true']::before {
  translate: 14px;
}
.ui-switch:disabled {
  opacity: 0.5;
}
</style>
