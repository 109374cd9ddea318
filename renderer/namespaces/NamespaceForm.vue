<script setup lang="ts">
import { computed, reactive } from 'vue';
import type { Namespace } from '../../server/core/configs/namespaces.ts';
import { api } from '../api/index.ts';
import { nameWarning } from '../editing/names.ts';
import { UiDialog, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

/** Edits `namespace`, or creates one. */
const { namespace } = defineProps<{ namespace?: Namespace }>();
const emit = defineEmits<{ close: []; created: [id: string] }>();
const typed = reactive({ id: '', name: '', description: '', ...namespace });
const fields = computed(() => ({
  id: namespace?.id ?? typed.id.trim(),
  name: typed.name.trim(),
  description: typed.description,
}));

const save = useAction(
  async () => {
    if (namespace) {
      await api.namespaces.update.mutate({ ...fields.value, seen: namespace });
      emit('close');
    } else {
      emit('created', (await api.namespaces.create.mutate(fields.value)).id);
    }
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="namespace ? t('editTitle', { ...namespace }) : t('new')"
    :action="t(namespace ? 'save' : 'create')"
    :busy="save.busy"
    :error="save.error"
    @update:open="emit('close')"
    @submit="save.run()"
  >
    <UiField :label="t('name')"><UiInput v-model="typed.name" placeholder="dev" required /></UiField>
    <UiField
      :label="t('id')"
      :hint="t(namespace ? 'idFixed' : 'idHint')"
      :error="nameWarning(fields.id || fields.name)"
    >
      <UiInput v-model="typed.id" mono :placeholder="fields.name" :disabled="namespace !== undefined" />
    </UiField>
    <UiField :label="t('description')"><UiInput v-model="typed.description" /></UiField>
  </UiDialog>
</template>
