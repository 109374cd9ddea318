<script setup lang="ts">
import { onKeyStroke } from '@vueuse/core';
import { GitCompareArrows, Trash2 } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { keyId, type ConfigKey } from '../../server/formats/config-key.ts';
import { typeFromExtension } from '../../server/formats/config-type.ts';
import { api, useLive } from '../api/index.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import {
  confirmAction,
  describeLineFormat,
  formatBytes,
  toast,
  UiButton,
  UiCodeEditor,
  UiDiff,
  UiIconButton,
  UiLive,
  UiMenu,
  UiNotice,
  UiTime,
  useAction,
} from '../kit/index.ts';
import { useEdits } from './edits.ts';
import { t } from './messages.ts';

/** The parent keys this by config, so `configKey` never changes. */
const { configKey } = defineProps<{ configKey: ConfigKey }>();
const emit = defineEmits<{ deleted: [] }>();
const { dataId } = configKey;
const id = keyId(configKey);
const edits = useEdits().byKey;

const config = useLive(['configs'], () => api.configs.get.query(configKey));
const stored = computed(() => config.data ?? { content: '', md5: '' });
const type = computed(() => config.data?.details.type ?? typeFromExtension(dataId));
const lineFormat = computed(() => describeLineFormat(stored.value.content));
const edit = computed(() => edits.get(id));
const text = computed({
  get: () => edit.value?.text ?? stored.value.content,
  set(value) {
    if (value === stored.value.content && !publish.busy) edits.delete(id);
    else edits.set(id, { text: value, baseMd5: edit.value?.baseMd5 ?? stored.value.md5 });
  },
});
const overtaken = computed(() => !publish.busy && edit.value !== undefined && edit.value.baseMd5 !== stored.value.md5);
const compareWanted = ref(false);
const comparing = computed(() => compareWanted.value && edit.value !== undefined);

const publish = useAction(async () => {
  const sent = edit.value;
  if (!sent) return;
  const { md5 } = await api.configs.publish.mutate({ ...configKey, content: sent.text, expectedMd5: sent.baseMd5 });
  await config.reload();
  // What was typed meanwhile is an edit of the new release.
  if (text.value === sent.text) edits.delete(id);
  else edits.set(id, { text: text.value, baseMd5: md5 });
  compareWanted.value = false;
  toast(t('published', { dataId }));
});

function keepEdit(): void {
  edits.set(id, { text: text.value, baseMd5: stored.value.md5 });
}

function discard(): void {
  const discarded = edit.value;
  edits.delete(id);
  compareWanted.value = false;
  if (discarded) toast(t('discarded'), { undo: () => edits.set(id, discarded) });
}

async function remove(): Promise<void> {
  const expectedMd5 = stored.value.md5;
  if (
    !(await confirmAction({
      title: t('deleteTitle', { dataId }),
      message: t('deleteWarning'),
      action: t('delete'),
      danger: true,
    }))
  )
    return;
  await api.configs.remove.mutate({ ...configKey, expectedMd5 });
  edits.delete(id);
  toast(t('deleted', { dataId }));
  emit('deleted');
}

onKeyStroke(
  (event) => (event.ctrlKey || event.metaKey) && event.key === 's',
  (event) => {
    event.preventDefault();
    if (!overtaken.value && !document.querySelector('dialog[open]')) void publish.run();
  },
);
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <h2 class="truncate" :title="dataId">{{ dataId }}</h2>
      <span class="muted small truncate grow">{{ configKey.group }}</span>
      <template v-if="edit">
        <UiIconButton
          :icon="GitCompareArrows"
          :label="t('compare')"
          :pressed="comparing"
          @click="compareWanted = !compareWanted"
        />
        <UiButton variant="ghost" @click="discard">{{ t('discard') }}</UiButton>
      </template>
      <UiButton
        variant="primary"
        aria-keyshortcuts="Control+S Meta+S"
        :disabled="!edit || overtaken"
        :busy="publish.busy"
        @click="publish.run()"
        >{{ t('publish') }}</UiButton
      >
      <UiMenu
        :label="t('more')"
        :items="[{ label: t('delete'), icon: Trash2, danger: true, disabled: !config.data, run: remove }]"
      />
    </div>
    <UiLive v-slot="{ data }" :of="config">
      <FeatureSlot name="configNotices" :pass="{ configKey }" />
      <UiNotice v-if="overtaken" tone="warn" banner>
        {{ t('overtaken') }}
        <template #actions>
          <UiButton v-if="!comparing" small @click="compareWanted = true">{{ t('compare') }}</UiButton>
          <UiButton small @click="keepEdit">{{ t('keepMine') }}</UiButton>
        </template>
      </UiNotice>
      <UiNotice v-else-if="!data" banner>{{ t('missing') }}</UiNotice>
      <UiDiff
        v-if="comparing"
        :before="stored.content"
        :after="text"
        :before-label="t('onServer')"
        :after-label="t('yours')"
        :language="type"
      />
      <div v-show="!comparing" class="pane"><UiCodeEditor v-model="text" :language="type" :label="t('content')" /></div>
      <div v-if="data" class="details row muted small">
        <span class="grow truncate">{{ t('publishedAt') }} <UiTime :at="data.publishedAt" /></span>
        <span :title="data.md5"
          >MD5 <code>{{ data.md5.slice(0, 8) }}</code></span
        >
        <span>{{ formatBytes(data.size) }}</span>
        <span>{{ lineFormat }}</span>
        <span>{{ type.toUpperCase() }}</span>
      </div>
    </UiLive>
  </div>
</template>

<style scoped>
.details {
  flex: none;
  gap: 16px;
  height: 28px;
  padding: 0 12px;
  border-top: 1px solid var(--border);
  white-space: nowrap;
}
</style>
