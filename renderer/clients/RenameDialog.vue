<script setup lang="ts">
import { ref } from 'vue';
import { api } from '../api/index.ts';
import { UiDialog, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ id: string; nickname: string }>();
const emit = defineEmits<{ close: [] }>();
const typed = ref(props.nickname);
const rename = useAction(
  async () => {
    await api.clients.rename.mutate({ id: props.id, nickname: typed.value });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('rename')"
    :action="t('rename')"
    :busy="rename.busy"
    :error="rename.error"
    @update:open="emit('close')"
    @submit="rename.run()"
  >
    <UiField :label="t('nickname')" :hint="t('nicknameHint')">
      <UiInput v-model="typed" maxlength="100" required />
    </UiField>
  </UiDialog>
</template>
