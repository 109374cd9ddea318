<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, describeMessage, useLive, useServer } from '../api/index.ts';
import { UiButton, UiField, UiInput, UiLive, UiNotice, UiSection, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { status } = useServer();
const current = computed(() => status.data?.storage.database ?? null);
const chosen = useLive(['settings'], async () => ({ database: await api.system.chosenDatabase.query() }));
const typed = ref('');
const choose = useAction(
  async (url: string | null) => {
    await api.system.chooseDatabase.mutate({ url, seen: chosen.data?.database ?? null });
    typed.value = '';
  },
  { inline: true },
);
const describe = (database: string | null): string => (database ? t('mysql', { database }) : t('embedded'));
</script>

<template>
  <UiSection :title="t('storage')" :hint="t('storageHint')">
    <UiLive v-slot="{ data: { database } }" :of="chosen">
      <div class="row">
        <p class="grow">{{ t('now', { store: describe(current) }) }}</p>
        <UiButton v-if="database" @click="choose.run(null)">{{ t('useEmbedded') }}</UiButton>
      </div>
      <UiNotice v-if="database !== current">{{ t('next', { store: describe(database) }) }}</UiNotice>
      <p v-if="database ?? current" class="muted">{{ describeMessage({ code: 'storage.mysql.beside-nacos' }) }}</p>
    </UiLive>
    <form v-if="status.data?.storage.dataDir" @submit.prevent="choose.run(typed)">
      <UiField :label="t('url')" :hint="t('urlHint')" :error="choose.error" inline>
        <UiInput
          v-model="typed"
          type="password"
          autocomplete="off"
          mono
          placeholder="mysql://user:password@host:3306/nacos"
          required
        />
        <UiButton type="submit" :busy="choose.busy">{{ t('useMysql') }}</UiButton>
      </UiField>
    </form>
  </UiSection>
</template>
