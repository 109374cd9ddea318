<script setup lang="ts">
import { History, Undo2 } from 'lucide-vue-next';
import { computed } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import { UiBadge, UiButton, UiEmpty, UiLive, UiTable, UiTime, useAction, type Column } from '../kit/index.ts';
import { t } from './messages.ts';

type Change = Outputs['files']['changes'][number];

const changes = useLive(['files'], () => api.files.changes.query());
const undo = useAction((id: string) => api.files.undo.mutate({ id }));
const columns = computed((): Column<Change>[] => [
  { id: 'at', label: t('when'), width: '130px' },
  { id: 'action', label: t('what'), width: '200px', value: ({ action }) => t(`done.${action}`) },
  { id: 'subject', label: t('subject'), width: '1fr', value: ({ subject }) => subject },
  { id: 'files', label: t('title'), width: '2fr' },
  { id: 'undo', label: t('undo'), width: '110px', align: 'end' },
]);
</script>

<template>
  <UiLive v-slot="{ data }" :of="changes">
    <UiEmpty v-if="data.length === 0" :icon="History" :title="t('noChanges')" :hint="t('noChangesHint')" />
    <UiTable
      v-else
      :rows="data"
      :columns="columns"
      :row-key="({ id }) => id"
      :row-height="36"
      :label="t('tab.changes')"
    >
      <template #at="{ row }"><UiTime :at="row.at" /></template>
      <template #files="{ row }">
        <span v-if="row.fileCount > 1" class="muted">{{ t('fileCount', { count: row.fileCount }) }}</span>
        <span v-else class="mono small muted truncate" :title="row.path">{{ row.path }}</span>
      </template>
      <template #undo="{ row }">
        <UiBadge v-if="row.undoneAt">{{ t('undone') }}</UiBadge>
        <UiButton v-else small :icon="Undo2" :disabled="undo.busy" @click="undo.run(row.id)">{{ t('undo') }}</UiButton>
      </template>
    </UiTable>
  </UiLive>
</template>
