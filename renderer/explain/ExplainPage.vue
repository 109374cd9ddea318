<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { ArrowLeft, Layers, SlidersHorizontal, TriangleAlert } from 'lucide-vue-next';
import { storeToRefs } from 'pinia';
import { computed, ref, watch } from 'vue';
import { api, describeError, failureOf, useLive, type Outputs } from '../api/index.ts';
import { UiButton, UiCheckbox, UiEmpty, UiInput, UiLive, UiPage, useQueryParam } from '../kit/index.ts';
import ExplanationView from './ExplanationView.vue';
import { useLinkedConfig } from './linked-key.ts';
import { t } from './messages.ts';
import RepositoryView from './RepositoryView.vue';
import { blankSetup, useExplainedApp } from './setup.ts';
import SetupDialog from './SetupDialog.vue';

const { setup, request, name, repository } = storeToRefs(useExplainedApp());
const [folder, profiles, offline] = [useQueryParam('folder'), useQueryParam('profiles'), useQueryParam('offline')];
const choosing = ref(false);

// A link names the folder and profiles. The rest stays out of the URL, since overrides may hold passwords.
const shownFolder = computed(() => (setup.value.from === 'folder' ? setup.value.folder : ''));
watch(
  [folder, profiles],
  () => {
    if (folder.value === '') return;
    const base = folder.value === shownFolder.value ? setup.value : blankSetup();
    setup.value = { ...base, folder: folder.value, profiles: profiles.value };
  },
  { immediate: true },
);
watch(
  () => [shownFolder.value, setup.value.profiles],
  () => ([folder.value, profiles.value] = [shownFolder.value, setup.value.profiles]),
  { immediate: true },
);

// With no app chosen, a link from a config shows the first client that listens to it.
const [linkedClient, withProject] = [useQueryParam('client'), useQueryParam('project')];
const linkedConfig = useLinkedConfig();
const listeners = useLive([], (key) => api.configs.reach.query(key), {
  args: () => (request.value || linkedClient.value ? undefined : linkedConfig.value),
});
watch(
  () => listeners.data?.clients[0]?.id,
  (id) => (linkedClient.value ||= id ?? ''),
);
const showsProject = computed(
  () => request.value !== undefined && (linkedClient.value === '' || withProject.value !== ''),
);

// Nothing announces a change to the project's files.
const explanation = useLive(['configs', 'files'], (app) => api.explain.app.query(app), {
  args: () => {
    const client = linkedClient.value || undefined;
    if (!showsProject.value) return client === undefined ? undefined : { client };
    const isOffline = offline.value !== '';
    return { ...request.value, client, offline: isOffline, appUrl: (!isOffline && setup.value.appUrl) || undefined };
  },
  keepPrevious: true,
  everyMs: 5000,
});
useEventListener('focus', () => void explanation.reload());

const refusal = computed(() => (explanation.state === 'failed' ? failureOf(explanation.error) : undefined));
const isRepository = computed(() => refusal.value?.facts.modules !== undefined);

function chooseRow({ folder: module, chosen }: Outputs['explain']['repository']['apps'][number]): void {
  const { profiles: spring, buildProfiles: maven } = chosen;
  setup.value = {
    ...setup.value,
    root: setup.value.folder,
    folder: module,
    profiles: spring.join(', '),
    buildProfiles: maven.join(', '),
  };
}

function showRepository(): void {
  setup.value = { ...setup.value, folder: setup.value.root, root: '', profiles: '', buildProfiles: '', appUrl: '' };
}
</script>

<template>
  <UiPage :title="t('title')">
    <template v-if="linkedClient && !showsProject" #toolbar>
      <strong class="truncate">{{ explanation.data?.client?.nickname }}</strong>
      <UiButton v-if="request" @click="withProject = '1'">{{ t('withProject', { name }) }}</UiButton>
      <UiButton :icon="SlidersHorizontal" @click="choosing = true">{{ t('chooseProject') }}</UiButton>
    </template>
    <template v-else-if="request" #toolbar>
      <UiButton v-if="setup.root" :icon="ArrowLeft" @click="showRepository">{{ t('allApps') }}</UiButton>
      <UiButton :icon="SlidersHorizontal" :title="t('change')" @click="choosing = true">{{ name }}</UiButton>
      <span class="profiles"
        ><UiInput v-model="setup.profiles" mono :label="t('profiles')" :placeholder="t('profilesPlaceholder')"
      /></span>
    </template>
    <template v-if="showsProject" #actions>
      <UiCheckbox :model-value="offline !== ''" @update:model-value="offline = $event ? '1' : ''">{{
        t('offline')
      }}</UiCheckbox>
    </template>

    <UiEmpty v-if="!request && !linkedClient" :icon="Layers" :title="t('empty')" :hint="t('emptyHint')">
      <UiButton variant="primary" @click="choosing = true">{{ t('choose') }}</UiButton>
    </UiEmpty>
    <RepositoryView
      v-else-if="isRepository && repository"
      :request="{ ...repository, offline: offline !== '' }"
      @choose="chooseRow"
    />
    <UiEmpty
      v-else-if="refusal"
      :icon="TriangleAlert"
      tone="danger"
      :title="t('failed')"
      :hint="describeError(explanation.error)"
    >
      <UiButton @click="choosing = true">{{ t('change') }}</UiButton>
    </UiEmpty>
    <UiLive v-else v-slot="{ data }" :of="explanation"><ExplanationView :explanation="data" /></UiLive>

    <SetupDialog
      v-if="choosing"
      v-model:open="choosing"
      v-model="setup"
      :build-profiles="explanation.data?.app.buildProfiles ?? []"
      @update:model-value="withProject = linkedClient && '1'"
    />
  </UiPage>
</template>

<style scoped>
.profiles {
  width: 220px;
}
</style>
