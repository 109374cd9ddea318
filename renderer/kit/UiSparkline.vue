<script setup lang="ts">
import { computed } from 'vue';

/** Decoration for a figure that is also given as text. */
const props = defineProps<{ values: readonly number[] }>();
const points = computed(() => {
  const top = Math.max(1, ...props.values);
  const step = 100 / Math.max(1, props.values.length - 1);
  return props.values.map((value, index) => `${index * step},${29 - (value / top) * 27}`).join(' ');
});
</script>

<template>
  <svg viewBox="0 0 100 30" preserveAspectRatio="none" aria-hidden="true">
    <polygon :points="`0,30 ${points} 100,30`" />
    <polyline :points="points" />
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 32px;
}
polygon {
  fill: var(--accent-soft);
}
polyline {
  fill: none;
  stroke: var(--accent);
  stroke-width: 1.25;
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
</style>
