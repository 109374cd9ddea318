<script setup lang="ts">
import { computed } from 'vue';
import { useLive, useServer } from '../api/index.ts';
import { features } from '../frame/features.ts';
import { UiCodeEditor, UiCopyButton, UiSection, UiTabs, useQueryParam } from '../kit/index.ts';
import { t } from './messages.ts';
import { snippetsFor } from './snippets.ts';

const server = useServer();
const sdk = useQueryParam('sdk', 'spring');
const contributed = useLive(['ports'], () => Promise.all(features.flatMap((feature) => feature.snippets?.() ?? [])));
const snippets = computed(() => [...snippetsFor(server.address), ...(contributed.data?.flat() ?? [])]);
const snippet = computed(() => snippets.value.find(({ id }) => id === sdk.value) ?? snippets.value[0]);
</script>

<template>
  <UiSection v-if="snippet" id="connect" :title="t('connect')" :hint="t('connectHint')" flush>
    <UiTabs
      :model-value="snippet.id"
      :label="t('sdk')"
      :tabs="snippets.map(({ id, label }) => ({ value: id, label }))"
      @update:model-value="sdk = $event"
    >
      <template #actions><UiCopyButton :text="snippet.code" :label="t('copySnippet')" /></template>
      <div class="snippet pane">
        <p class="muted small">{{ snippet.caption }}</p>
        <UiCodeEditor
          :key="snippet.id"
          :model-value="snippet.code"
          :language="snippet.language"
          :label="t('snippet', { sdk: snippet.label })"
          readonly
          bare
        />
      </div>
    </UiTabs>
  </UiSection>
</template>

<style scoped>
.snippet {
  min-height: 200px;
  background: var(--bg-subtle);
}
p {
  padding: 12px 16px 0;
}
</style>
