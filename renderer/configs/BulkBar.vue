<script setup lang="ts">
import { ArchiveRestore, Copy, Eraser, FolderInput, ListChecks, Trash2, X } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { eraseHistory, undelete } from '../editing/history-actions.ts';
import { removeConfigs } from '../editing/removal.ts';
import { features } from '../frame/features.ts';
import { formatNumber, UiIconButton, UiMenu, type MenuItem } from '../kit/index.ts';
import CopyDialog from './CopyDialog.vue';
import { t } from './messages.ts';
import type { Ticks } from './ticks.ts';

const { namespace, ticks, deleted } = defineProps<{ namespace: string; ticks: Ticks; deleted: boolean }>();
const emit = defineEmits<{ all: [] }>();
const router = useRouter();
const copying = ref<'clone' | 'move'>();

async function remove(): Promise<void> {
  if ((await removeConfigs(ticks.keys())) !== 'nothing') ticks.clear();
}

const items = computed<MenuItem[]>(() => {
  const keys = ticks.keys();
  const erase = {
    label: t('eraseHistory'),
    icon: Eraser,
    danger: true,
    run: async () => (await eraseHistory(keys)) && ticks.clear(),
  };
  if (deleted)
    return [{ label: t('restore'), icon: ArchiveRestore, run: () => undelete(keys).then(() => ticks.clear()) }, erase];
  return [
    { label: t('cloneAction'), icon: Copy, run: () => (copying.value = 'clone') },
    { label: t('moveAction'), icon: FolderInput, run: () => (copying.value = 'move') },
    ...features.flatMap((feature) => feature.configActions?.({ namespace, keys }, router) ?? []),
    erase,
    { label: t('delete'), icon: Trash2, danger: true, run: remove },
  ];
});
</script>

<template>
  <div class="bulk row">
    <strong class="grow small numeric truncate" role="status">{{
      t('ticked', { n: formatNumber(ticks.size) })
    }}</strong>
    <UiIconButton small :icon="ListChecks" :label="t('tickAll')" @click="emit('all')" />
    <UiMenu small show-label :label="t('bulkActions')" :items="items" />
    <UiIconButton small :icon="X" :label="t('tickNone')" @click="ticks.clear()" />
    <CopyDialog
      v-if="copying"
      :namespace="namespace"
      :keys="ticks.keys()"
      :move="copying === 'move'"
      @close="copying = undefined"
      @done="ticks.clear()"
    />
  </div>
</template>

<style scoped>
.bulk {
  flex: none;
  gap: 4px;
  height: 40px;
  margin-top: auto;
  padding: 0 8px 0 12px;
  border-top: 1px solid var(--border);
  background: var(--bg-selected);
}
</style>
