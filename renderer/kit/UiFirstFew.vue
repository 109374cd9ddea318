<script setup lang="ts" generic="Item">
import { t } from './messages.ts';

/** Draws the first `max` items and counts the others, in a `tag` that suits the parent. */
defineProps<{ items: readonly Item[]; max: number; itemKey: (item: Item) => string | number; tag?: 'p' | 'li' }>();
defineSlots<{ default(props: { item: Item }): unknown }>();
</script>

<template>
  <slot v-for="item in items.slice(0, max)" :key="itemKey(item)" :item="item" />
  <component :is="tag ?? 'p'" v-if="items.length > max" class="muted small">
    {{ t('andMore', { count: items.length - max }) }}
  </component>
</template>
