<script setup lang="ts">
import { computed } from 'vue';

const { text, needle } = defineProps<{ text: string; needle: string }>();
const parts = computed(() => {
  const wanted = needle.trim().toLowerCase();
  const at = wanted ? text.toLowerCase().indexOf(wanted) : -1;
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at, at + wanted.length), text.slice(at + wanted.length)];
});
</script>

<template>
  <span
    >{{ parts[0] }}<mark v-if="parts[1]">{{ parts[1] }}</mark
    >{{ parts[2] }}</span
  >
</template>

<style scoped>
mark {
  border-radius: 2px;
  background: color-mix(in srgb, var(--warn) 22%, transparent);
  color: var(--text);
}
</style>
