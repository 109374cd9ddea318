<script setup lang="ts">
/** A framed pane of a steady height, for an editor, a diff or a table inside a dialog. */
const { height = 'min(400px, 42vh)' } = defineProps<{ height?: string }>();
</script>

<template>
  <div class="ui-dialog-pane pane card" :style="{ height }"><slot /></div>
</template>

<style scoped>
.ui-dialog-pane {
  flex: 0 1 auto;
  min-height: 150px;
  overflow: hidden;
}
.ui-dialog-pane:has(.cm-content:not([aria-readonly]):focus) {
  border-color: var(--accent);
}
</style>
