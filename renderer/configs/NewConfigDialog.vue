<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { storeToRefs } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Problem } from '../../server/formats/problems.ts';
import { defaultGroup, type ConfigKey } from '../../server/model/config-key.ts';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { api } from '../api/index.ts';
import { nameWarning, typeChoices } from '../editing/names.ts';
import { UiButton, UiCodeEditor, UiDialog, UiDialogPane, UiField, UiInput, UiSelect, useAction } from '../kit/index.ts';
import NamespaceInput from '../pickers/NamespaceInput.vue';
import { t } from './messages.ts';
import { useNewConfig } from './new-config.ts';
import ProblemLine from './ProblemLine.vue';

const props = defineProps<{ namespace: string; group?: string }>();
const emit = defineEmits<{ close: []; created: [key: ConfigKey] }>();
const form = useNewConfig();
const { typed } = storeToRefs(form);
const group = computed({
  get: () => typed.value.group ?? props.group ?? defaultGroup,
  set: (value) => (typed.value.group = value),
});
const key = computed(() => ({
  namespace: typed.value.namespace.trim() || props.namespace,
  group: group.value.trim(),
  dataId: typed.value.dataId.trim(),
}));
const type = computed({
  get: () => typed.value.type ?? typeFromExtension(key.value.dataId),
  set: (value) => (typed.value.type = value),
});
const resumed = typed.value.content !== '';
useEventListener('beforeunload', (event) => typed.value.content !== '' && event.preventDefault());
const problems = shallowRef<Problem[]>([]);
const broken = computed(() => problems.value.some(({ severity }) => severity === 'error'));

const create = useAction(
  async () => {
    const { content, description } = typed.value;
    const target = { ...key.value, namespace: await api.configs.resolveNamespace.query(key.value.namespace) };
    await api.configs.publish.mutate({
      ...target,
      content,
      details: { type: type.value, description },
      expectedMd5: '',
    });
    form.clear();
    emit('created', target);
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
    :disabled="typed.content === ''"
    :error="create.error"
    @update:open="emit('close')"
    @submit="create.run()"
  >
    <div class="fields">
      <UiField :label="t('dataId')" :hint="t('dataIdHint')" :error="nameWarning(key.dataId)">
        <UiInput v-model="typed.dataId" mono placeholder="app.yaml" required />
      </UiField>
      <UiField :label="t('type')"><UiSelect v-model="type" class="grow" :options="typeChoices()" /></UiField>
      <UiField :label="t('group')" :error="nameWarning(key.group)"><UiInput v-model="group" mono required /></UiField>
      <UiField :label="t('namespace')"><NamespaceInput v-model="typed.namespace" :placeholder="namespace" /></UiField>
    </div>
    <UiField :label="t('description')"><UiInput v-model="typed.description" /></UiField>
    <UiDialogPane height="230px">
      <UiCodeEditor
        v-model="typed.content"
        :language="type"
        :check="type"
        :label="t('content')"
        :placeholder="t('content')"
        @problems="problems = $event ?? []"
      />
      <ProblemLine :problems="problems" />
    </UiDialogPane>
    <template v-if="resumed" #actions
      ><UiButton @click="form.clear()">{{ t('startOver') }}</UiButton></template
    >
  </UiDialog>
</template>

<style scoped>
.fields {
  grid-template-columns: 3fr 2fr;
}
</style>
