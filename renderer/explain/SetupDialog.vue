<script setup lang="ts">
import { computed, reactive } from 'vue';
import { api, useLive } from '../api/index.ts';
import {
  UiDialog,
  UiField,
  UiInput,
  UiPathInput,
  UiSegmented,
  UiSelect,
  UiTextarea,
  type Choice,
} from '../kit/index.ts';
import { t } from './messages.ts';
import { requestOf, type Setup } from './setup.ts';

const props = defineProps<{ buildProfiles: readonly { id: string }[] }>();
const open = defineModel<boolean>('open', { required: true });
const setup = defineModel<Setup>({ required: true });
const typed = reactive({ ...setup.value });

const versions = useLive([], () => api.explain.versions.query());
const automatic = computed(() => ({ value: '' as const, label: t(typed.from === 'folder' ? 'fromBuild' : 'usual') }));
const versionChoices = computed(() => [
  automatic.value,
  ...(versions.data ?? []).map((value) => ({ value, label: value })),
]);
const modeChoices = computed<Choice<Setup['mode']>[]>(() => [
  automatic.value,
  { value: 'bootstrap', label: t('mode.bootstrap') },
  { value: 'import', label: t('mode.import') },
]);
const fromChoices = computed<Choice<Setup['from']>[]>(() => [
  { value: 'folder', label: t('fromFolder') },
  { value: 'form', label: t('fromForm') },
]);
const extensions = ['yaml', 'yml', 'properties', 'json', 'xml'].map((value) => ({ value, label: value }));
const offered = computed(() =>
  typed.folder === setup.value.folder ? props.buildProfiles.map(({ id }) => id).join(', ') : '',
);

function apply(): void {
  setup.value = { ...typed, root: typed.folder === setup.value.folder ? typed.root : '' };
  open.value = false;
}
</script>

<template>
  <UiDialog
    v-model:open="open"
    :title="t('choose')"
    :width="580"
    :action="t('explain')"
    :disabled="!requestOf(typed)"
    @submit="apply"
  >
    <UiSegmented v-model="typed.from" :options="fromChoices" :label="t('describeBy')" />
    <div class="fields">
      <template v-if="typed.from === 'folder'">
        <UiField class="whole" :label="t('folder')" :hint="t('folderHint')"
          ><UiPathInput v-model="typed.folder" autofocus
        /></UiField>
        <UiField :label="t('buildProfiles')"
          ><UiInput v-model="typed.buildProfiles" mono :placeholder="offered"
        /></UiField>
      </template>
      <template v-else>
        <UiField :label="t('application')"><UiInput v-model="typed.application" mono placeholder="orders" /></UiField>
        <UiField :label="t('fileExtension')"><UiSelect v-model="typed.fileExtension" :options="extensions" /></UiField>
        <UiField :label="t('namespace')"><UiInput v-model="typed.namespace" mono placeholder="public" /></UiField>
        <UiField :label="t('group')"><UiInput v-model="typed.group" mono placeholder="DEFAULT_GROUP" /></UiField>
        <UiField :label="t(typed.mode === 'import' ? 'imports' : 'sharedConfigs')"
          ><UiInput v-model="typed.dataIds" mono placeholder="common.yaml, db.yaml"
        /></UiField>
      </template>
      <UiField :label="t('profiles')"><UiInput v-model="typed.profiles" mono placeholder="dev, eu" /></UiField>
      <UiField label="Spring Cloud Alibaba"><UiSelect v-model="typed.version" :options="versionChoices" /></UiField>
      <UiField :label="t('mode')"><UiSelect v-model="typed.mode" :options="modeChoices" /></UiField>
      <UiField class="whole" :label="t('appUrl')" :hint="t('appUrlHint')"
        ><UiInput v-model="typed.appUrl" mono placeholder="http://localhost:8080"
      /></UiField>
      <UiField class="whole" :label="t('overrides')" :hint="t('overridesHint')"
        ><UiTextarea v-model="typed.overrides" mono rows="3"
      /></UiField>
    </div>
  </UiDialog>
</template>
