<script setup lang="ts">
import { LoaderCircle } from 'lucide-vue-next';
import type { Component } from 'vue';
import { RouterLink, type RouteLocationRaw } from 'vue-router';

const { variant = 'default', type = 'button' } = defineProps<{
  variant?: 'default' | 'primary' | 'danger' | 'ghost';
  type?: 'button' | 'submit';
  icon?: Component;
  small?: boolean;
  busy?: boolean;
  disabled?: boolean;
  /** Makes it a link to a view of the console. */
  to?: RouteLocationRaw;
}>();
</script>

<template>
  <component
    :is="to ? RouterLink : 'button'"
    v-bind="to ? { to } : { type, disabled: disabled || busy }"
    class="ui-button"
    :class="[variant, { compact: small }]"
  >
    <LoaderCircle v-if="busy" :size="14" class="spin" aria-hidden="true" />
    <component :is="icon" v-else-if="icon" :size="14" aria-hidden="true" />
    <slot />
  </component>
</template>

<style scoped>
.ui-button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control-height);
  padding: 0 10px;
  border: 1px solid transparent;
  border-radius: var(--radius);
  color: var(--text);
  font-weight: 500;
  text-decoration: none;
  white-space: nowrap;
}
.ui-button:hover:not(:disabled) {
  background-image: linear-gradient(var(--bg-hover) 0 0);
}
.ui-button:focus-visible {
  outline-offset: 1px;
}
.ui-button:disabled {
  opacity: 0.5;
}
.compact {
  height: 24px;
  padding: 0 8px;
  font-size: var(--text-sm);
}
.default {
  border-color: var(--border-strong);
  background-color: var(--bg-raised);
}
.primary {
  background-color: var(--accent-solid);
  color: var(--on-solid);
}
.danger {
  background-color: var(--danger-solid);
  color: var(--on-solid);
}
.ghost {
  color: var(--text-muted);
}
.ghost:hover:not(:disabled) {
  color: var(--text);
}
</style>
