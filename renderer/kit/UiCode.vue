<script setup lang="ts">
import UiCopyButton from './UiCopyButton.vue';

/** A short text to read and copy, such as a command. For highlighting, use a read-only UiCodeEditor. */
defineProps<{ text: string }>();
</script>

<template>
  <div class="ui-code">
    <pre class="grow">{{ text }}</pre>
    <UiCopyButton :text="text" />
  </div>
</template>

<style scoped>
.ui-code {
  display: flex;
  align-items: start;
  gap: 8px;
  padding: 5px 5px 5px 12px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-subtle);
  text-align: start;
}
pre {
  padding: 3px 0;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
