<script setup lang="ts">
import { FileArchive, FolderOpen, Upload } from 'lucide-vue-next';
import { useTemplateRef } from 'vue';
import { UiButton, UiEmpty } from '../kit/index.ts';
import { t } from './messages.ts';
import { fromChooser, type Picked } from './picked.ts';

defineProps<{ busy: boolean }>();
const emit = defineEmits<{ pick: [picked: Picked] }>();
const fileInput = useTemplateRef<HTMLInputElement>('fileInput');
const folderInput = useTemplateRef<HTMLInputElement>('folderInput');

function chosen({ target }: Event): void {
  const input = target as HTMLInputElement;
  if (input.files?.length) emit('pick', fromChooser([...input.files]));
  // So that the same file can be chosen again after it was mended.
  input.value = '';
}
</script>

<template>
  <div class="zone" :aria-busy="busy">
    <UiEmpty :icon="Upload" :title="t(busy ? 'reading' : 'dropHere')" :hint="t('dropHint')">
      <UiButton variant="primary" :icon="FileArchive" :disabled="busy" @click="fileInput?.click()">{{
        t('chooseZip')
      }}</UiButton>
      <UiButton :icon="FolderOpen" :disabled="busy" @click="folderInput?.click()">{{ t('chooseFolder') }}</UiButton>
    </UiEmpty>
    <input ref="fileInput" type="file" multiple hidden @change="chosen" />
    <input ref="folderInput" type="file" webkitdirectory hidden @change="chosen" />
  </div>
</template>

<style scoped>
.zone {
  display: flex;
  min-height: 240px;
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius-lg);
  background: var(--bg-subtle);
}
</style>
