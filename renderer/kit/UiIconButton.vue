<script setup lang="ts">
import type { Component } from 'vue';

// eslint-disable-next-line @typescript-eslint/no-useless-default-assignment -- Vue would make an absent boolean false.
const { pressed = undefined } = defineProps<{ icon: Component; label: string; small?: boolean; pressed?: boolean }>();
</script>

<template>
  <button
    type="button"
    class="ui-icon-button"
    :class="{ compact: small }"
    :aria-label="label"
    :title="label"
    :aria-pressed="pressed"
  >
    <component :is="icon" :size="small ? 14 : 16" aria-hidden="true" />
  </button>
</template>

<style scoped>
.ui-icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: var(--control-height);
  height: var(--control-height);
  border-radius: var(--radius);
  color: var(--text-muted);
}
.compact {
  width: 24px;
  height: 24px;
}
.ui-icon-button:hover:enabled {
  background: var(--bg-hover);
  color: var(--text);
}
.ui-icon-button[aria-pressed='true'] {
  background: var(--bg-selected);
  color: var(--accent);
}
.ui-icon-button:disabled {
  opacity: 0.45;
}
</style>
