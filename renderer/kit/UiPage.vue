<script setup lang="ts">
/** `document` makes the body a scrolling column of UiSections; otherwise the body is a pane to fill. */
defineProps<{ title: string; document?: boolean }>();
</script>

<template>
  <div class="pane">
    <header class="toolbar">
      <h1>{{ title }}</h1>
      <slot name="toolbar" />
      <div class="actions row"><slot name="actions" /></div>
    </header>
    <div v-if="document" class="pane scroll" tabindex="0" role="group" :aria-label="title">
      <div class="document stack"><slot /></div>
    </div>
    <div v-else class="pane"><slot /></div>
  </div>
</template>

<style scoped>
header {
  padding-left: 16px;
}
h1 {
  flex: none;
  margin-right: 8px;
  font-size: 14px;
}
.actions {
  flex: none;
  margin-left: auto;
}
.scroll {
  position: relative;
  outline-offset: -2px;
}
.document {
  --gap: 28px;
  width: 100%;
  max-width: 960px;
  margin: 0 auto;
  padding: 28px 32px 48px;
}
</style>
