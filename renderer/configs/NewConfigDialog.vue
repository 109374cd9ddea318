<script setup lang="ts">
import { computed, reactive, ref, shallowRef } from 'vue';
import type { Problem } from '../../server/formats/problems.ts';
import { defaultGroup, type ConfigKey } from '../../server/model/config-key.ts';
import { typeFromExtension, type ConfigType } from '../../server/model/config-type.ts';
import { api } from '../api/index.ts';
import { nameWarning, typeChoices } from '../editing/names.ts';
import { UiCodeEditor, UiDialog, UiDialogPane, UiField, UiInput, UiSelect, useAction } from '../kit/index.ts';
import NamespaceInput from '../pickers/NamespaceInput.vue';
import { t } from './messages.ts';
import ProblemLine from './ProblemLine.vue';

const props = defineProps<{ namespace: string; group?: string }>();
const emit = defineEmits<{ close: []; created: [key: ConfigKey] }>();
const typed = reactive({ namespace: '', group: props.group ?? defaultGroup, dataId: '', description: '' });
const key = computed(() => ({
  namespace: typed.namespace.trim() || props.namespace,
  group: typed.group.trim(),
  dataId: typed.dataId.trim(),
}));
const chosenType = ref<ConfigType>();
const type = computed({
  get: () => chosenType.value ?? typeFromExtension(key.value.dataId),
  set: (value) => (chosenType.value = value),
});
const content = ref('');
const problems = shallowRef<Problem[]>([]);
const broken = computed(() => problems.value.some(({ severity }) => severity === 'error'));

const create = useAction(
  async () => {
    const details = { type: type.value, description: typed.description };
    await api.configs.publish.mutate({ ...key.value, content: content.value, details, expectedMd5: '' });
    emit('created', key.value);
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('new')"
    :width="680"
    :action="t(broken ? 'publishAnyway' : 'create')"
    :danger="broken"
    :busy="create.busy"
    :disabled="content === ''"
    :error="create.error"
    @update:open="emit('close')"
    @submit="create.run()"
  >
    <div class="fields">
      <UiField :label="t('dataId')" :hint="t('dataIdHint')" :error="nameWarning(key.dataId)">
        <UiInput v-model="typed.dataId" mono placeholder="app.yaml" required />
      </UiField>
      <UiField :label="t('type')"><UiSelect v-model="type" class="grow" :options="typeChoices()" /></UiField>
      <UiField :label="t('group')" :error="nameWarning(key.group)"
        ><UiInput v-model="typed.group" mono required
      /></UiField>
      <UiField :label="t('namespace')" :error="nameWarning(key.namespace)"
        ><NamespaceInput v-model="typed.namespace" :placeholder="namespace"
      /></UiField>
    </div>
    <UiField :label="t('description')"><UiInput v-model="typed.description" /></UiField>
    <UiDialogPane height="230px">
      <UiCodeEditor
        v-model="content"
        :language="type"
        :check="type"
        :label="t('content')"
        :placeholder="t('content')"
        @problems="problems = $event ?? []"
      />
      <ProblemLine :problems="problems" />
    </UiDialogPane>
  </UiDialog>
</template>

<style scoped>
.fields {
  grid-template-columns: 3fr 2fr;
}
</style>
