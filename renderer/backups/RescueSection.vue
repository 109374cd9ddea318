<script setup lang="ts">
import { Save } from 'lucide-vue-next';
import { shallowRef } from 'vue';
import { api, useServer } from '../api/index.ts';
import { UiButton, UiField, UiNotice, UiPathInput, UiSection, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const server = useServer();
const path = shallowRef(`${server.status.data?.storage.dataDir ?? ''}-rescued`);
const savedIn = shallowRef<string>();
const save = useAction(
  async () => {
    savedIn.value = (await api.backups.rescue.mutate({ path: path.value })).folder;
  },
  { inline: true },
);
</script>

<template>
  <UiSection v-if="server.status.data?.storage.folderLost" :title="t('rescueTitle')" :hint="t('rescueHint')">
    <form class="stack" @submit.prevent="save.run()">
      <UiField :label="t('rescueFolder')" :error="save.error">
        <UiPathInput v-model="path" required />
        <UiButton type="submit" variant="primary" :icon="Save" :busy="save.busy">{{ t('rescue') }}</UiButton>
      </UiField>
      <UiNotice v-if="savedIn" tone="ok">{{ t('rescued', { folder: savedIn }) }}</UiNotice>
    </form>
  </UiSection>
</template>
