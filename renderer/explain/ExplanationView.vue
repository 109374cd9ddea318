<script setup lang="ts">
import { computed } from 'vue';
import { UiEmpty, UiNotice, UiSplit, useQueryParam } from '../kit/index.ts';
import type { Explanation } from './labels.ts';
import { useLinkedKey } from './linked-key.ts';
import { t } from './messages.ts';
import NoteList from './NoteList.vue';
import PropertyTable from './PropertyTable.vue';
import SourceList from './SourceList.vue';

const props = defineProps<{ explanation: Explanation }>();
const source = useQueryParam('source');
const unloaded = useLinkedKey(() => props.explanation);
const fails = computed(() => props.explanation.notes.some(({ code }) => code === 'start-fails'));
</script>

<template>
  <NoteList :notes="explanation.notes" />
  <UiNotice v-if="unloaded && !fails" banner>{{ t('notLoaded', { dataId: unloaded }) }}</UiNotice>
  <UiEmpty v-if="fails" :title="t('noValues')" :hint="t('noValuesHint')" />
  <UiSplit v-else id="explain" :size="330" :min="240">
    <template #start><SourceList v-model="source" :explanation="explanation" /></template>
    <template #end><PropertyTable v-model:source="source" :explanation="explanation" /></template>
  </UiSplit>
</template>
