<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { Layers, SlidersHorizontal, TriangleAlert } from 'lucide-vue-next';
import { storeToRefs } from 'pinia';
import { computed, ref, watch } from 'vue';
import { api, describeError, failureOf, useLive } from '../api/index.ts';
import { UiButton, UiCheckbox, UiEmpty, UiInput, UiLive, UiPage, useQueryParam } from '../kit/index.ts';
import ExplanationView from './ExplanationView.vue';
import { t } from './messages.ts';
import { blankSetup, useExplainedApp } from './setup.ts';
import SetupDialog from './SetupDialog.vue';

const { setup, request, name } = storeToRefs(useExplainedApp());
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

// Nothing announces a change to the project's files.
const explanation = useLive(['configs', 'files'], (app) => api.explain.app.query(app), {
  args: () => request.value && { ...request.value, offline: offline.value !== '' },
  keepPrevious: true,
  everyMs: 5000,
});
useEventListener('focus', () => void explanation.reload());

const refusal = computed(() => (explanation.state === 'failed' ? failureOf(explanation.error) : undefined));
const modules = computed(() =>
  String(refusal.value?.facts.modules ?? '')
    .split('\n')
    .filter(Boolean),
);
</script>

<template>
  <UiPage :title="t('title')">
    <template v-if="request" #toolbar>
      <UiButton :icon="SlidersHorizontal" :title="t('change')" @click="choosing = true">{{ name }}</UiButton>
      <span class="profiles"
        ><UiInput v-model="setup.profiles" mono :label="t('profiles')" :placeholder="t('profilesPlaceholder')"
      /></span>
    </template>
    <template v-if="request" #actions>
      <UiCheckbox :model-value="offline !== ''" @update:model-value="offline = $event ? '1' : ''">{{
        t('offline')
      }}</UiCheckbox>
    </template>

    <UiEmpty v-if="!request" :icon="Layers" :title="t('empty')" :hint="t('emptyHint')">
      <UiButton variant="primary" @click="choosing = true">{{ t('choose') }}</UiButton>
    </UiEmpty>
    <UiEmpty v-else-if="modules.length > 0" :icon="Layers" :title="t('severalApps')" :hint="t('severalAppsHint')">
      <div class="modules row">
        <UiButton v-for="module in modules" :key="module" :title="module" @click="setup.folder = module">
          {{ module.split(/[\\/]/).at(-1) }}
        </UiButton>
      </div>
    </UiEmpty>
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
    />
  </UiPage>
</template>

<style scoped>
.profiles {
  width: 220px;
}
.modules {
  flex-wrap: wrap;
  justify-content: center;
  max-width: 640px;
}
</style>
