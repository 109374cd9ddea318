<script setup lang="ts">
import { computedAsync, useElementSize, useLocalStorage } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import type { KeyChange } from '../../server/formats/changed-keys.ts';
import type { ConfigType } from '../../server/model/config-type.ts';
import { analyst } from '../kit/editor/analysis.ts';
import { UiBadge, UiCodeEditor, UiDiff, UiEmpty, UiNotice, UiTable, UiTabs, type Column } from '../kit/index.ts';
import { shownValue } from '../masking/mode.ts';
import { t } from './messages.ts';

const SIDE_BY_SIDE_PIXELS = 640;
const tones = { added: 'ok', removed: 'danger', changed: 'warn' } as const;

/** The difference between two texts, as lines and as keys. */
const props = defineProps<{
  before: string;
  after: string;
  beforeLabel: string;
  afterLabel: string;
  type: ConfigType;
}>();
const { width } = useElementSize(useTemplateRef<HTMLElement>('root'));
const wanted = useLocalStorage<'text' | 'keys'>('confdesk.configs.changes', 'text');
const changes = computedAsync(() =>
  analyst.ask('keyChanges', props.before, props.after, props.type).catch(() => undefined),
);
const tabs = computed(() => [
  { value: 'text' as const, label: t('asText') },
  ...(changes.value ? [{ value: 'keys' as const, label: t('asKeys'), count: changes.value.length }] : []),
]);
const columns = computed<Column<KeyChange>[]>(() => [
  { id: 'change', label: t('change'), width: '96px', value: ({ change }) => change },
  { id: 'key', label: t('key'), width: '3fr', mono: true, value: ({ key }) => key },
  {
    id: 'before',
    label: props.beforeLabel,
    width: '2fr',
    mono: true,
    value: ({ key, before }) => shownValue(key, before ?? ''),
  },
  {
    id: 'after',
    label: props.afterLabel,
    width: '2fr',
    mono: true,
    value: ({ key, after }) => shownValue(key, after ?? ''),
  },
]);
</script>

<template>
  <div ref="root" class="pane">
    <UiTabs
      :model-value="changes ? wanted : 'text'"
      :tabs="tabs"
      :label="t('changes')"
      @update:model-value="wanted = $event"
    >
      <template v-if="changes && wanted === 'keys'">
        <UiTable
          v-if="changes.length > 0"
          :rows="changes"
          :columns="columns"
          :row-key="({ key }) => key"
          :label="t('asKeys')"
        >
          <template #change="{ row }"
            ><UiBadge :tone="tones[row.change]">{{ t(`key.${row.change}`) }}</UiBadge></template
          >
        </UiTable>
        <UiEmpty v-else :title="t('noKeyChanges')" :hint="before === after ? undefined : t('noKeyChangesHint')" />
      </template>
      <template v-else-if="before === after">
        <UiNotice banner>{{ t('sameText') }}</UiNotice>
        <UiCodeEditor :model-value="after" readonly :language="type" :label="afterLabel" />
      </template>
      <UiDiff
        v-else-if="width > 0"
        :before="before"
        :after="after"
        :before-label="beforeLabel"
        :after-label="afterLabel"
        :language="type"
        :unified="width < SIDE_BY_SIDE_PIXELS"
      />
    </UiTabs>
  </div>
</template>
