<script setup lang="ts">
import { computed } from 'vue';
import type { Backup, RestoreRow } from '../../server/core/configs/backups.ts';
import { keyId } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import {
  formatDateTime,
  formatNumber,
  toast,
  UiDialog,
  UiFacts,
  UiLive,
  UiNotice,
  UiTable,
  useAction,
  type Column,
} from '../kit/index.ts';
import { t } from './messages.ts';

const outcomes = ['changed', 'created', 'deleted', 'unchanged'] as const;

const { backup } = defineProps<{ backup: Backup }>();
const emit = defineEmits<{ close: [] }>();
const preview = useLive([], () => api.backups.preview.query({ name: backup.name }));
const hasChanges = computed(() => !!preview.data && preview.data.configs.length + preview.data.namespaces.length > 0);
const columns = computed((): Column<RestoreRow>[] => [
  { id: 'outcome', label: t('outcome'), width: '120px', value: ({ outcome }) => t(`${outcome}Row`) },
  { id: 'dataId', label: t('dataId'), width: '2fr', mono: true, value: ({ dataId }) => dataId },
  { id: 'group', label: t('group'), mono: true, value: ({ group }) => group },
  { id: 'namespace', label: t('namespace'), mono: true, value: ({ namespace }) => namespace },
]);

const restore = useAction(
  async () => {
    if (!preview.data) return;
    const { undo } = await api.backups.restore.mutate({ id: preview.data.id }).catch(async (error: unknown) => {
      // The refusal is shown beside what a restore would do now.
      await preview.reload();
      throw error;
    });
    toast(t('restored'), { undo: () => api.configs.undo.mutate({ undo }) });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    danger
    :width="680"
    :title="t('restoreTitle', { at: formatDateTime(backup.takenAt) })"
    :action="t('restore')"
    :busy="restore.busy"
    :disabled="!hasChanges"
    :error="restore.error"
    @update:open="emit('close')"
    @submit="restore.run()"
  >
    <UiLive v-slot="{ data }" :of="preview">
      <UiNotice v-if="!hasChanges" tone="ok">{{ t('nothingToDo') }}</UiNotice>
      <template v-else>
        <UiFacts
          :facts="outcomes.map((outcome) => ({ label: t(outcome), value: formatNumber(data.counts[outcome]) }))"
        />
        <UiTable
          v-if="data.configs.length > 0"
          class="configs"
          :label="t('configs')"
          :rows="data.configs"
          :columns="columns"
          :row-key="keyId"
        />
        <p v-if="data.namespaces.length > 0">{{ t('namespacesBack', { ids: data.namespaces.join(', ') }) }}</p>
        <p class="muted">{{ t('restoreHint') }}</p>
      </template>
    </UiLive>
  </UiDialog>
</template>

<style scoped>
.configs {
  max-height: 270px;
}
</style>
