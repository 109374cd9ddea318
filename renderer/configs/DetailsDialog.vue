<script setup lang="ts">
import { computed, reactive, watch } from 'vue';
import type { Details } from '../../server/model/config-details.ts';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api } from '../api/index.ts';
import DetailChanges from '../editing/DetailChanges.vue';
import { typeChoices } from '../editing/names.ts';
import { announce } from '../editing/undo.ts';
import { UiDialog, UiField, UiInput, UiSelect, UiTextarea, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import type { Stored } from './open-config.ts';

const fields = ['type', 'description', 'appName', 'tags'] as const;

/** `details` and `seen` are live. */
const { configKey, details, seen } = defineProps<{ configKey: ConfigKey; details: Details; seen: Stored['seen'] }>();
const emit = defineEmits<{ close: [] }>();
const opened = details;
const formOf = ({
  type,
  description = '',
  appName = '',
  tags = '',
}: Details): Required<Pick<Details, (typeof fields)[number]>> => ({ type, description, appName, tags });
const typed = reactive(formOf(details));
const changedMeanwhile = computed(() => fields.some((field) => formOf(opened)[field] !== formOf(details)[field]));

/** Set when a field that the user edited changes on the server too, so that their next Save is refused once. */
let seenBeforeClash: Stored['seen'] | undefined;
watch(
  () => ({ form: formOf(details), seen }),
  (now, before) => {
    for (const field of fields) {
      if (now.form[field] === before.form[field]) continue;
      if (typed[field] === before.form[field]) Object.assign(typed, { [field]: now.form[field] });
      else seenBeforeClash ??= before.seen;
    }
  },
);

const save = useAction(
  async () => {
    const request = { ...configKey, details: typed, seen: seenBeforeClash ?? seen };
    seenBeforeClash = undefined;
    announce(t('detailsSaved'), await api.configs.describe.mutate(request));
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
    <div v-if="changedMeanwhile">
      <p class="muted small">{{ t('changedMeanwhile') }}</p>
      <DetailChanges :before="opened" :after="details" />
    </div>
    <UiField :label="t('type')"><UiSelect v-model="typed.type" class="grow" :options="typeChoices()" /></UiField>
    <UiField :label="t('description')"><UiTextarea v-model="typed.description" /></UiField>
    <UiField :label="t('appName')"><UiInput v-model="typed.appName" /></UiField>
    <UiField :label="t('tags')" :hint="t('tagsHint')"><UiInput v-model="typed.tags" /></UiField>
  </UiDialog>
</template>
