<script setup lang="ts">
/** The visible label is the slot. Without one it needs `label`. */
defineProps<{ label?: string; disabled?: boolean }>();
const model = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="row">
    <input v-model="model" type="checkbox" :aria-label="label" :disabled="disabled" />
    <slot />
  </label>
</template>

<style scoped>
input {
  flex: none;
  width: 14px;
  height: 14px;
  margin: 0;
  outline-offset: 2px;
  accent-color: var(--accent-solid);
}
</style>
