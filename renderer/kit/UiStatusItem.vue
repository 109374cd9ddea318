<script setup lang="ts">
import type { Component } from 'vue';
import { RouterLink, type RouteLocationRaw } from 'vue-router';
import type { Tone } from './types.ts';

/** An entry of the status bar, which leads to the view that explains it. A `tone` makes it a standing notice. */
defineProps<{ to: RouteLocationRaw; icon?: Component; tone?: Tone }>();
</script>

<template>
  <RouterLink :to="to" class="ui-status-item numeric" :data-tone="tone">
    <component :is="icon" v-if="icon" :size="13" aria-hidden="true" />
    <slot />
  </RouterLink>
</template>

<style scoped>
.ui-status-item {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 5px;
  height: 22px;
  padding: 0 7px;
  border-radius: 4px;
  color: var(--text-muted);
  text-decoration: none;
  white-space: nowrap;
}
.ui-status-item:hover {
  background: var(--bg-hover);
  color: var(--text);
}
.ui-status-item[data-tone] {
  background: var(--tone-soft);
  color: var(--tone);
  font-weight: 500;
}
</style>
