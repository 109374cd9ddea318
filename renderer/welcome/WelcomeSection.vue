<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core';
import { FolderGit2, FolderInput, Play, Plug, Presentation } from 'lucide-vue-next';
import { computed } from 'vue';
import { defaultNamespace } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiSection } from '../kit/index.ts';
import { startDemoLocation } from '../locations/demo.ts';
import { openProjectLocation } from '../locations/project.ts';
import { addRemoteLocation } from '../locations/remote.ts';
import { t } from './messages.ts';

const dismissed = useLocalStorage('confdesk.welcomed', false, { writeDefaults: false });
const fresh = useLive(['configs'], () => api.demo.firstRun.query(), { args: () => !dismissed.value || undefined });
const sources = computed(() => [
  { label: t('bring.archive'), to: { query: { import: defaultNamespace } } },
  { label: t('bring.remote'), to: addRemoteLocation },
  { label: t('bring.snapshots'), to: '/files?dialog=recover' },
]);

function showSnippets(): void {
  const snippets = document.getElementById('connect');
  snippets?.scrollIntoView({ block: 'center' });
  snippets?.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
}
</script>

<template>
  <UiSection v-if="fresh.data" :title="t('title')" :hint="t('hint')" flush>
    <template #actions>
      <UiButton variant="ghost" small @click="dismissed = true">{{ t('dismiss') }}</UiButton>
    </template>
    <ul>
      <li>
        <span class="icon" data-tone="accent"><Presentation :size="18" aria-hidden="true" /></span>
        <h3>{{ t('demo') }}</h3>
        <p class="muted">{{ t('demo.text') }}</p>
        <div class="row">
          <UiButton variant="primary" :icon="Play" :to="startDemoLocation">{{ t('demo.start') }}</UiButton>
        </div>
      </li>
      <li>
        <span class="icon" data-tone="accent"><FolderGit2 :size="18" aria-hidden="true" /></span>
        <h3>{{ t('project') }}</h3>
        <p class="muted">{{ t('project.text') }}</p>
        <div class="row">
          <UiButton :to="openProjectLocation">{{ t('project.open') }}</UiButton>
        </div>
      </li>
      <li>
        <span class="icon" data-tone="ok"><Plug :size="18" aria-hidden="true" /></span>
        <h3>{{ t('connect') }}</h3>
        <p class="muted">{{ t('connect.text') }}</p>
        <div class="row">
          <UiButton @click="showSnippets">{{ t('connect.show') }}</UiButton>
        </div>
      </li>
      <li>
        <span class="icon" data-tone="warn"><FolderInput :size="18" aria-hidden="true" /></span>
        <h3>{{ t('bring') }}</h3>
        <p class="muted">{{ t('bring.text') }}</p>
        <div class="row">
          <UiButton v-for="{ label, to } in sources" :key="label" :to="to">{{ label }}</UiButton>
        </div>
      </li>
    </ul>
  </UiSection>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(3, 1fr) minmax(348px, 1fr);
}
li {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 18px;
}
li + li {
  border-left: 1px solid var(--border);
}
.icon {
  display: grid;
  place-items: center;
  width: 36px;
  height: 36px;
  margin-bottom: 8px;
  border-radius: var(--radius-lg);
  background: var(--tone-soft);
  color: var(--tone);
}
h3 {
  font-size: var(--text-lg);
}
.row {
  --gap: 6px;
  flex-wrap: wrap;
  margin-top: auto;
  padding-top: 12px;
}
</style>
