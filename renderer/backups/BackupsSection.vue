<script setup lang="ts">
import { Archive, Trash2 } from 'lucide-vue-next';
import { shallowRef } from 'vue';
import type { Backup } from '../../server/core/configs/backups.ts';
import { api, describeMessage, useLive } from '../api/index.ts';
import {
  confirmAction,
  formatDateTime,
  toast,
  UiBadge,
  UiButton,
  UiIconButton,
  UiLive,
  UiSection,
  UiTime,
  useAction,
} from '../kit/index.ts';
import { t } from './messages.ts';
import RestoreDialog from './RestoreDialog.vue';

// The hourly backup announces nothing.
const backups = useLive(['storage'], () => api.backups.list.query(), { everyMs: 60_000 });
const restoring = shallowRef<Backup>();
const take = useAction(async () => {
  await api.backups.take.mutate();
  toast(t('taken'));
});
const remove = useAction(async ({ name, takenAt }: Backup) => {
  const title = t('removeTitle', { at: formatDateTime(takenAt) });
  if (!(await confirmAction({ title, message: t('removeWarning', { name }), action: t('remove'), danger: true })))
    return;
  await api.backups.remove.mutate({ name });
  toast(t('removed'));
});
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <template #actions>
      <UiButton
        v-if="backups.data?.inMemory === false && !backups.data.onMysql"
        :icon="Archive"
        :busy="take.busy"
        @click="take.run()"
        >{{ t('take') }}</UiButton
      >
    </template>
    <UiLive v-slot="{ data }" :of="backups">
      <p v-if="data.onMysql" class="muted">{{ describeMessage({ code: 'storage.no-backups-on-mysql' }) }}</p>
      <p v-else-if="data.backups.length === 0" class="muted">{{ t(data.inMemory ? 'inMemory' : 'none') }}</p>
      <div v-for="backup in data.backups" :key="backup.name" class="row">
        <div class="grow">
          <p class="numeric">
            {{ formatDateTime(backup.takenAt) }} <span class="muted">· <UiTime :at="backup.takenAt" /></span>{{ ' ' }}
            <UiBadge v-if="backup.manual">{{ t('manual') }}</UiBadge>
          </p>
          <p class="mono muted truncate" :title="backup.path">{{ backup.name }}</p>
        </div>
        <UiButton @click="restoring = backup">{{ t('restoreAction') }}</UiButton>
        <UiIconButton :icon="Trash2" :label="t('removeAction')" @click="remove.run(backup)" />
      </div>
    </UiLive>
    <RestoreDialog v-if="restoring" :backup="restoring" @close="restoring = undefined" />
  </UiSection>
</template>
