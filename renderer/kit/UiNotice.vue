<script setup lang="ts">
import { toneIcons } from './tone-icons.ts';
import type { Tone } from './types.ts';

/** `banner` spans a pane from edge to edge. */
const { tone = 'accent' } = defineProps<{ tone?: Tone; title?: string; banner?: boolean }>();
</script>

<template>
  <div class="ui-notice" :class="{ banner }" :data-tone="tone" :role="tone === 'danger' ? 'alert' : 'status'">
    <component :is="toneIcons[tone]" :size="15" class="icon" aria-hidden="true" />
    <div class="text grow">
      <strong v-if="title">{{ title }}</strong>
      <slot />
    </div>
    <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.ui-notice {
  display: flex;
  flex: none;
  align-items: start;
  gap: 8px;
  padding: 6px 12px;
  border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
  border-radius: var(--radius);
  background: var(--tone-soft);
}
.banner {
  border-width: 0 0 1px;
  border-radius: 0;
}
.icon {
  margin-top: 4px;
  color: var(--tone);
}
.text {
  padding: 2px 0;
  overflow-wrap: anywhere;
}
strong {
  display: block;
}
</style>
