<script setup lang="ts">
import { reactive } from 'vue';
import type { Details } from '../../server/model/config-details.ts';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api } from '../api/index.ts';
import { typeChoices } from '../editing/names.ts';
import { announce } from '../editing/undo.ts';
import { UiDialog, UiField, UiInput, UiSelect, UiTextarea, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { configKey, details } = defineProps<{ configKey: ConfigKey; details: Details }>();
const emit = defineEmits<{ close: [] }>();
const typed = reactive({
  type: details.type,
  description: details.description ?? '',
  appName: details.appName ?? '',
  tags: details.tags ?? '',
});
const save = useAction(
  async () => {
    announce(t('detailsSaved'), await api.configs.describe.mutate({ ...configKey, details: typed }));
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('detailsTitle', { ...configKey })"
    :action="t('save')"
    :busy="save.busy"
    :error="save.error"
    @update:open="emit('close')"
    @submit="save.run()"
  >
    <UiField :label="t('type')"><UiSelect v-model="typed.type" class="grow" :options="typeChoices()" /></UiField>
    <UiField :label="t('description')"><UiTextarea v-model="typed.description" /></UiField>
    <UiField :label="t('appName')"><UiInput v-model="typed.appName" /></UiField>
    <UiField :label="t('tags')" :hint="t('tagsHint')"><UiInput v-model="typed.tags" /></UiField>
  </UiDialog>
</template>
