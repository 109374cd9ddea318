<script setup lang="ts">
import { ref } from 'vue';
import { UiDialog, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{
  title: string;
  label: string;
  hint: string;
  initial: number;
  max: number;
  save: (value: number) => Promise<unknown>;
}>();
const emit = defineEmits<{ close: [] }>();
const value = ref(props.initial);
const submit = useAction(
  async () => {
    await props.save(value.value);
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="title"
    :action="t('save')"
    :busy="submit.busy"
    :error="submit.error"
    @submit="submit.run()"
    @update:open="emit('close')"
  >
    <UiField :label="label" :hint="hint">
      <UiInput v-model="value" type="number" min="0" :max="max" step="any" required autofocus />
    </UiField>
  </UiDialog>
</template>
