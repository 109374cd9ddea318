<script setup lang="ts">
import { reactive } from 'vue';
import { defaultGroup } from '../../server/model/config-key.ts';
import { api, type Inputs } from '../api/index.ts';
import { toast, UiDialog, UiField, UiInput, UiTextarea, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

export type RecordFields = Inputs['switches']['putRecord'];

/** Without a dataId, the user names a new record. */
const props = defineProps<{ record: Partial<RecordFields> }>();
const emit = defineEmits<{ close: [] }>();

const isNamed = props.record.dataId !== undefined;
const blank = { dataId: '', instanceId: 'DEFAULT_INSTANCE_ID', group: defaultGroup, data: '', seen: '' };
const fields = reactive({ ...blank, ...props.record });
const save = useAction(
  async () => {
    const { undo } = await api.switches.putRecord.mutate({ ...fields });
    toast(t('recordSaved', { dataId: fields.dataId }), { undo: () => api.configs.undo.mutate({ undo }) });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="isNamed ? t('editRecord', { dataId: fields.dataId }) : t('newRecord')"
    :action="t('saveRecord')"
    :busy="save.busy"
    :error="save.error"
    @submit="save.run()"
    @update:open="emit('close')"
  >
    <UiField v-for="name in ['dataId', 'instanceId', 'group'] as const" :key="name" :label="name">
      <UiInput v-model.trim="fields[name]" mono required :readonly="isNamed" />
    </UiField>
    <UiField :label="t('recordData')"><UiTextarea v-model="fields.data" mono rows="8" /></UiField>
  </UiDialog>
</template>
