<script setup lang="ts">
/** `Mod` in `keys` stands for Cmd on Apple's systems and Ctrl elsewhere. */
defineProps<{ keys: string }>();
const mod = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
</script>

<template>
  <kbd>{{ keys.replace('Mod', mod) }}</kbd>
</template>

<style scoped>
kbd {
  padding: 0 4px;
  border: 1px solid color-mix(in srgb, currentcolor 30%, transparent);
  border-radius: 4px;
  font: 11px / 15px var(--font);
  white-space: nowrap;
}
</style>
