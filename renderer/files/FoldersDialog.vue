<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { ref } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiDialog, UiField, UiIconButton, UiLive, UiPathInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const emit = defineEmits<{ close: [] }>();
const folders = useLive(['files'], () => api.files.folders.query());
const typed = ref('');
const add = useAction(
  async () => {
    await api.files.addFolder.mutate({ folder: typed.value });
    typed.value = '';
  },
  { inline: true },
);
const forget = useAction((folder: string) => api.files.forgetFolder.mutate({ folder }));
const isUnder = (cache: string, root: string): boolean =>
  cache === root || (/^[\\/]/.test(cache.slice(root.length)) && cache.startsWith(root));
</script>

<template>
  <UiDialog
    open
    :title="t('folders')"
    :width="620"
    :action="t('add')"
    :busy="add.busy"
    :disabled="typed.trim() === ''"
    :error="add.error"
    @update:open="emit('close')"
    @submit="add.run()"
  >
    <UiLive v-slot="{ data }" :of="folders">
      <div v-for="root in new Set([data.home, ...data.added])" :key="root" class="card root">
        <p class="row">
          <span class="mono grow">{{ root }}</span>
          <UiBadge v-if="root === data.home">{{ t('home') }}</UiBadge>
          <UiIconButton v-else small :icon="X" :label="t('forgetFolder', { folder: root })" @click="forget.run(root)" />
        </p>
        <p v-for="cache in data.caches.filter((each) => isUnder(each, root))" :key="cache" class="mono small muted">
          {{ cache }}
        </p>
        <p v-if="!data.caches.some((each) => isUnder(each, root))" class="small muted">{{ t('noCaches') }}</p>
      </div>
    </UiLive>
    <UiField :label="t('addFolder')" :hint="t('addFolderHint')"><UiPathInput v-model="typed" /></UiField>
  </UiDialog>
</template>

<style scoped>
.root {
  padding: 8px 12px;
  overflow-wrap: anywhere;
}
</style>
