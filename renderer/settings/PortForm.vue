<script setup lang="ts">
import { ref, watch } from 'vue';
import { api } from '../api/index.ts';
import { confirmAction, toast, UiButton, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ port: number; running: boolean; problem: string | undefined }>();
const typed = ref(props.port);
watch(
  () => props.port,
  (port) => (typed.value = port),
);

const choose = useAction(
  async () => {
    const port = typed.value;
    const question = { title: t('moveTitle', { port: String(port) }), message: t('moveMessage'), action: t('usePort') };
    if (props.running && (await api.system.clientCount.query()) > 0 && !(await confirmAction(question))) return;
    await api.settings.choosePort.mutate({ port });
    toast(t('moved', { port: String(port) }));
  },
  { inline: true },
);
</script>

<template>
  <form @submit.prevent="choose.run()">
    <UiField :label="t('nacosPort')" :hint="t('nacosPortHint')" :error="choose.error ?? problem" inline>
      <UiInput v-model="typed" class="port" type="number" min="1" max="64535" mono required />
      <UiButton type="submit" :busy="choose.busy" :disabled="running && typed === port">{{ t('usePort') }}</UiButton>
    </UiField>
  </form>
</template>

<style scoped>
.port {
  width: 96px;
}
</style>
