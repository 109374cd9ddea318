<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue';
import { defaultGroup, defaultNamespace, namespaceOf, type ConfigKey } from '../../server/model/config-key.ts';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { api, useLive, useServer } from '../api/index.ts';
import { UiCodeEditor, UiDialogPane, UiField, UiInput, UiSelect, useAction } from '../kit/index.ts';
import ChangeDialog from './ChangeDialog.vue';
import { t } from './messages.ts';
import type { ChangeRequest } from './types.ts';
import { placeLabel, valueChoices, loadValue, serverValue, type LoadedValue } from './values.ts';

/** Without `configKey` it asks for one. With `editing`, the file `from` is changed where it is. */
const props = defineProps<{ configKey?: ConfigKey; placeId?: string; from?: string; editing?: boolean }>();
const emit = defineEmits<{ close: []; applied: [key: ConfigKey] }>();

const typed = reactive({ namespace: defaultNamespace, group: defaultGroup, dataId: '' });
const key = computed(
  () =>
    props.configKey ?? {
      namespace: namespaceOf(typed.namespace.trim()),
      group: typed.group.trim(),
      dataId: typed.dataId.trim(),
    },
);
const detail = useLive(['files', 'configs'], (input) => api.files.config.query(input), {
  args: () => key.value,
  keepPrevious: true,
});

const otherApp = 'other';
const chosenPlace = ref(props.placeId);
const places = computed(() => [
  ...(detail.data?.targets ?? []).map((place) => ({ value: place.id, label: placeLabel(place) })),
  { value: otherApp, label: t('otherApp') },
]);
const place = computed({
  get: () => (places.value.find(({ value }) => value === chosenPlace.value) ?? places.value[0])?.value ?? otherApp,
  set: (id) => (chosenPlace.value = id),
});
const server = useServer();
const app = reactive({ sdk: 'java@2.5.1', serverAddr: '' });

const newText = 'new';
const chosenSource = ref(props.from);
const sources = computed(() => [
  ...(detail.data ? valueChoices(detail.data) : []),
  { value: newText, label: t('newText') },
]);
const source = computed({
  get: () => chosenSource.value ?? sources.value[0]?.value ?? newText,
  set: (value) => (chosenSource.value = value),
});

const content = ref('');
const loaded = ref<LoadedValue>();
const load = useAction(async () => {
  if (!detail.data) return;
  loaded.value = source.value === newText ? { text: '', dataKey: '' } : await loadValue(detail.data, source.value);
  content.value = loaded.value.text;
});
watch(chosenSource, () => load.run());
// What the user has typed stays, even if the name that they go on to type has a value.
watch(
  () => detail.data && `${source.value} ${source.value === serverValue && detail.data.server?.md5}`,
  () => content.value === (loaded.value?.text ?? '') && load.run(),
);

const request = computed((): ChangeRequest | undefined => {
  if (!loaded.value || key.value.dataId === '') return undefined;
  if (props.editing && props.from) return { action: 'edit', path: props.from, content: content.value };
  // A data key belongs to the ciphertext that it came with.
  const dataKey = content.value === loaded.value.text ? loaded.value.dataKey : '';
  const target =
    place.value === otherApp
      ? { sdk: app.sdk, serverAddr: app.serverAddr.trim() || server.address }
      : { placeId: place.value };
  return { action: 'set-failover', key: key.value, content: content.value, dataKey, ...target };
});
</script>

<template>
  <ChangeDialog
    :title="configKey ? t(editing ? 'editTitle' : 'overrideTitle', { dataId: configKey.dataId }) : t('newOverride')"
    :action="t('writeFile')"
    :request="request"
    :loaded="loaded?.seen"
    :width="760"
    @applied="emit('applied', key)"
    @close="emit('close')"
  >
    <div v-if="!configKey" class="fields thirds">
      <UiField :label="t('dataId')"><UiInput v-model="typed.dataId" mono placeholder="app.yaml" required /></UiField>
      <UiField :label="t('group')"><UiInput v-model="typed.group" mono required /></UiField>
      <UiField :label="t('namespace')"><UiInput v-model="typed.namespace" mono /></UiField>
    </div>
    <div v-if="!editing" class="fields">
      <UiField :label="t('forApp')"><UiSelect v-model="place" :options="places" /></UiField>
      <UiField :label="t('startFrom')"><UiSelect v-model="source" :options="sources" /></UiField>
    </div>
    <div v-if="!editing && detail.data && place === otherApp" class="fields">
      <UiField :label="t('sdk')" :hint="t('sdkHint')"><UiInput v-model="app.sdk" mono required /></UiField>
      <UiField :label="t('serverAddr')" :hint="t('serverAddrHint')"
        ><UiInput v-model="app.serverAddr" mono :placeholder="server.address"
      /></UiField>
    </div>
    <UiDialogPane height="190px">
      <UiCodeEditor v-if="loaded" v-model="content" :language="typeFromExtension(key.dataId)" :label="t('content')" />
    </UiDialogPane>
  </ChangeDialog>
</template>
