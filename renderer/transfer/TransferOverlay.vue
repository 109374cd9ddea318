<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { Upload } from 'lucide-vue-next';
import { defineAsyncComponent, ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { currentNamespace, openImport } from '../locations/import.ts';
import { t } from './messages.ts';
import { fromDrop } from './picked.ts';
import { useTransfer } from './store.ts';

const ImportDialog = defineAsyncComponent(() => import('./ImportDialog.vue'));
const ExportDialog = defineAsyncComponent(() => import('./ExportDialog.vue'));

const route = useRoute();
const router = useRouter();
const transfer = useTransfer();
/** Entering a child fires before leaving its parent, so only a count tells when the window is left. */
const depth = ref(0);

function onFileDrag(name: 'dragenter' | 'dragleave' | 'dragover' | 'drop', act?: (data: DataTransfer) => void): void {
  const listener = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Otherwise the browser would open the file, or an editor would paste it.
    event.preventDefault();
    event.stopPropagation();
    act?.(event.dataTransfer);
  };
  useEventListener(window, name, listener, { capture: true });
}
onFileDrag('dragenter', () => depth.value++);
onFileDrag('dragleave', () => (depth.value = Math.max(0, depth.value - 1)));
// A drag may have entered before this was listening.
onFileDrag('dragover', () => (depth.value ||= 1));
onFileDrag('drop', (data) => {
  depth.value = 0;
  transfer.dropped = fromDrop(data);
  if (!('import' in route.query)) void openImport(router, currentNamespace(router));
});
</script>

<template>
  <div v-if="depth > 0" class="drop">
    <div class="stack"><Upload :size="28" aria-hidden="true" />{{ t('dropNow') }}</div>
  </div>
  <ImportDialog v-if="'import' in route.query" />
  <ExportDialog v-if="transfer.exporting" :selection="transfer.exporting" @close="transfer.exporting = undefined" />
</template>

<style scoped>
.drop {
  position: fixed;
  inset: 0;
  z-index: 50;
  display: grid;
  padding: 24px;
  background: color-mix(in srgb, var(--bg) 88%, transparent);
  pointer-events: none;
}
.drop > div {
  align-items: center;
  justify-content: center;
  border: 2px dashed var(--accent);
  border-radius: var(--radius-lg);
  color: var(--accent);
  font-size: var(--text-lg);
  font-weight: 600;
}
</style>
