<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import { defaultGroup, isNacosName, namespaceOf, type ConfigKey } from '../../server/formats/config-key.ts';
import { typeFromExtension } from '../../server/formats/config-type.ts';
import { api } from '../api/index.ts';
import { UiCodeEditor, UiDialog, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ namespace: string }>();
const emit = defineEmits<{ close: []; created: [key: ConfigKey] }>();
const typed = reactive({ namespace: props.namespace, group: defaultGroup, dataId: '' });
const key = computed(() => ({
  namespace: namespaceOf(typed.namespace.trim()),
  group: typed.group.trim(),
  dataId: typed.dataId.trim(),
}));
const content = ref('');
const warningFor = (name: string): string | undefined => (name && !isNacosName(name) ? t('notNacosName') : undefined);

const create = useAction(
  async () => {
    await api.configs.publish.mutate({ ...key.value, content: content.value, expectedMd5: '' });
    emit('created', key.value);
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('new')"
    :width="600"
    :action="t('create')"
    :busy="create.busy"
    :disabled="content === ''"
    :error="create.error"
    @update:open="emit('close')"
    @submit="create.run()"
  >
    <UiField :label="t('dataId')" :hint="t('dataIdHint')" :error="warningFor(key.dataId)">
      <UiInput v-model="typed.dataId" mono placeholder="app.yaml" required />
    </UiField>
    <div class="pair">
      <UiField :label="t('group')" :error="warningFor(key.group)"
        ><UiInput v-model="typed.group" mono required
      /></UiField>
      <UiField :label="t('namespace')" :error="warningFor(key.namespace)"
        ><UiInput v-model="typed.namespace" mono
      /></UiField>
    </div>
    <div class="content control">
      <UiCodeEditor
        v-model="content"
        :language="typeFromExtension(key.dataId)"
        :label="t('content')"
        :placeholder="t('content')"
      />
    </div>
  </UiDialog>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
.content {
  display: flex;
  flex: none;
  height: 200px;
  padding: 0;
  overflow: hidden;
}
.content:focus-within {
  border-color: var(--accent);
}
</style>
