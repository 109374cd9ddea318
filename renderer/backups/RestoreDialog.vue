<script setup lang="ts">
import { computed } from 'vue';
import type { Backup } from '../../server/core/configs/backups.ts';
import { api, useLive } from '../api/index.ts';
import { formatDateTime, formatNumber, toast, UiDialog, UiFacts, UiLive, UiNotice, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const outcomes = ['changed', 'created', 'deleted', 'unchanged'] as const;

const { backup } = defineProps<{ backup: Backup }>();
const emit = defineEmits<{ close: [] }>();
const preview = useLive([], () => api.backups.preview.query({ name: backup.name }));
const affected = computed(() =>
  preview.data ? preview.data.changed + preview.data.created + preview.data.deleted : 0,
);

const restore = useAction(
  async () => {
    const { undoWith } = await api.backups.restore.mutate({ name: backup.name });
    toast(t('restored'), { undo: undoWith ? () => api.backups.restore.mutate({ name: undoWith }) : undefined });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    danger
    :title="t('restoreTitle', { at: formatDateTime(backup.takenAt) })"
    :action="t('restore')"
    :busy="restore.busy"
    :disabled="affected === 0"
    :error="restore.error"
    @update:open="emit('close')"
    @submit="restore.run()"
  >
    <UiLive v-slot="{ data }" :of="preview">
      <UiNotice v-if="affected === 0" tone="ok">{{ t('nothingToDo') }}</UiNotice>
      <template v-else>
        <UiFacts :facts="outcomes.map((outcome) => ({ label: t(outcome), value: formatNumber(data[outcome]) }))" />
        <p class="muted">{{ t('restoreHint') }}</p>
      </template>
    </UiLive>
  </UiDialog>
</template>
