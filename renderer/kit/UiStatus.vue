<script setup lang="ts">
import type { Component } from 'vue';
import { toneIcons } from './tone-icons.ts';
import type { Tone } from './types.ts';

defineProps<{ tone: Tone; icon?: Component }>();
</script>

<template>
  <span class="ui-status" :data-tone="tone">
    <component :is="icon ?? toneIcons[tone]" :size="14" aria-hidden="true" />
    <span class="truncate"><slot /></span>
  </span>
</template>

<style scoped>
.ui-status {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  min-width: 0;
  max-width: 100%;
  vertical-align: top;
}
svg {
  color: var(--tone);
}
</style>
