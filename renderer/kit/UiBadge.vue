<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './types.ts';

const { tone = 'neutral' } = defineProps<{ tone?: Tone; icon?: Component }>();
</script>

<template>
  <span class="ui-badge" :data-tone="tone">
    <component :is="icon" v-if="icon" :size="12" aria-hidden="true" />
    <slot />
  </span>
</template>

<style scoped>
.ui-badge {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 18px;
  padding: 0 6px;
  border-radius: 4px;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: 11px;
  font-weight: 500;
  white-space: nowrap;
}
</style>
