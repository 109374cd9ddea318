<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './types.ts';

/** `hint` says what to do next, and the slot holds the buttons that do it. */
const { tone = 'neutral' } = defineProps<{ title: string; hint?: string; icon?: Component; tone?: Tone }>();
</script>

<template>
  <div class="ui-empty" :data-tone="tone">
    <span v-if="icon" class="icon"><component :is="icon" :size="20" aria-hidden="true" /></span>
    <strong>{{ title }}</strong>
    <p v-if="hint" class="muted">{{ hint }}</p>
    <div v-if="$slots.default" class="actions row"><slot /></div>
  </div>
</template>

<style scoped>
.ui-empty {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 4px;
  padding: 32px 24px;
  text-align: center;
  overflow-wrap: anywhere;
}
.icon {
  display: grid;
  place-items: center;
  width: 40px;
  height: 40px;
  margin-bottom: 8px;
  border-radius: var(--radius-lg);
  background: var(--tone-soft);
  color: var(--tone);
}
p {
  max-width: 380px;
  text-wrap: balance;
}
.actions {
  flex-wrap: wrap;
  justify-content: center;
  margin-top: 12px;
}
</style>
