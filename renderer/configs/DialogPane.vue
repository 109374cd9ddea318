<script setup lang="ts">
/** A framed pane of a steady height, for an editor or a diff inside a dialog. */
const { height = 'min(400px, 42vh)' } = defineProps<{ height?: string }>();
</script>

<template>
  <div class="dialog-pane pane card" :style="{ height }"><slot /></div>
</template>

<style scoped>
.dialog-pane {
  flex: 0 1 auto;
  min-height: 150px;
  overflow: hidden;
}
</style>
