<script setup lang="ts">
import { Archive } from 'lucide-vue-next';
import { shallowRef } from 'vue';
import type { Backup } from '../../server/core/configs/backups.ts';
import { api, useLive } from '../api/index.ts';
import { formatDateTime, toast, UiButton, UiLive, UiSection, UiTime, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import RestoreDialog from './RestoreDialog.vue';

// The hourly backup announces nothing.
const backups = useLive(['storage'], () => api.backups.list.query(), { everyMs: 60_000 });
const restoring = shallowRef<Backup>();
const take = useAction(async () => {
  await api.backups.take.mutate();
  toast(t('taken'));
});
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <template #actions>
      <UiButton v-if="backups.data?.inMemory === false" :icon="Archive" :busy="take.busy" @click="take.run()">{{
        t('take')
      }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="backups">
      <p v-if="data.backups.length === 0" class="muted">{{ t(data.inMemory ? 'inMemory' : 'none') }}</p>
      <div v-for="backup in data.backups" :key="backup.name" class="row">
        <div class="grow">
          <p class="numeric">
            {{ formatDateTime(backup.takenAt) }} <span class="muted">· <UiTime :at="backup.takenAt" /></span>
          </p>
          <p class="mono muted truncate" :title="backup.path">{{ backup.name }}</p>
        </div>
        <UiButton @click="restoring = backup">{{ t('restoreAction') }}</UiButton>
      </div>
    </UiLive>
    <RestoreDialog v-if="restoring" :backup="restoring" @close="restoring = undefined" />
  </UiSection>
</template>
