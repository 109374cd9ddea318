<script setup lang="ts">
import type { EditorView } from '@codemirror/view';
import { onKeyStroke } from '@vueuse/core';
import { Copy, Eraser, GitCompareArrows, PencilLine, Split, Tag, Trash2, Undo2 } from 'lucide-vue-next';
import { computed, ref, shallowRef, watch } from 'vue';
import { withoutMark } from '../../server/formats/byte-order-mark.ts';
import type { Problem } from '../../server/formats/problems.ts';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import ChangeView from '../editing/ChangeView.vue';
import { useDrafts } from '../editing/drafts.ts';
import { eraseHistory } from '../editing/history-actions.ts';
import { typeName } from '../editing/names.ts';
import { removeConfigs } from '../editing/removal.ts';
import { isSaveKey } from '../editing/save-key.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import {
  describeLineFormat,
  formatBytes,
  toast,
  UiButton,
  UiCodeEditor,
  UiIconButton,
  UiLive,
  UiMenu,
  UiTime,
  useQueryParam,
  type MenuItem,
} from '../kit/index.ts';
import CopyDialog from './CopyDialog.vue';
import DetailsDialog from './DetailsDialog.vue';
import EditorNotices from './EditorNotices.vue';
import { t } from './messages.ts';
import { useOpenConfig } from './open-config.ts';
import ProblemLine from './ProblemLine.vue';
import PublishDialog from './PublishDialog.vue';
import { useTabs } from './tabs.ts';

/** The parent keys this by config, so `configKey` never changes. */
const props = defineProps<{ configKey: ConfigKey }>();
const emit = defineEmits<{ gone: [key: ConfigKey]; moved: [key: ConfigKey] }>();
const key = props.configKey;
const { dataId } = key;
const drafts = useDrafts();
const tabs = useTabs();
const config = useOpenConfig(key);
const memory = tabs.memoryOf(key);
const [dialog, panel, line, version] = [
  useQueryParam('dialog'),
  useQueryParam('panel'),
  useQueryParam('line'),
  useQueryParam('version'),
];
const own = ref<'publish' | 'details' | 'rename' | 'clone'>();
const problems = shallowRef<Problem[]>();
const view = shallowRef<EditorView>();
const compareWanted = ref(false);
const comparing = computed(() => compareWanted.value && config.edit !== undefined);
const lineFormat = computed(() => describeLineFormat(config.published.content));
const canPublish = computed(() => config.edit !== undefined && !config.overtaken && !config.clash);

watch(
  () => config.edit !== undefined,
  (edited) => (edited ? tabs.open(key, true) : (compareWanted.value = false)),
);

function goToLine(number: number): void {
  if (!view.value || !Number.isInteger(number) || number < 1) return;
  const { doc } = view.value.state;
  const { from, to } = doc.line(Math.min(number, doc.lines));
  view.value.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
}
watch([line, view], () => goToLine(Number(line.value)), { flush: 'post' });

function cursorLine(): number | undefined {
  const state = view.value?.state;
  return state?.doc.lineAt(state.selection.main.head).number;
}

function showProblem(number: number): void {
  compareWanted.value = false;
  goToLine(number);
  view.value?.focus();
}

/** A draft that equals the release is none. In a clash, only this window's edit goes. */
function discard(): void {
  const { edit, clash } = config;
  if (clash) {
    drafts.change(key, clash.theirs, clash.theirs);
    toast(t('discarded'), { undo: () => drafts.change(key, clash.mine, clash.mine.over) });
    return;
  }
  const release = { text: config.published.content, baseMd5: config.published.md5 };
  if (edit) drafts.replace(key, t('discarded'), edit, release, config.over);
}

async function remove(): Promise<void> {
  if ((await removeConfigs([key], { askAlways: false })) === 'everything') emit('gone', key);
}

function copied(to: Partial<ConfigKey>): void {
  if (own.value === 'rename') tabs.close(key);
  emit('moved', {
    namespace: to.namespace ?? key.namespace,
    group: to.group ?? key.group,
    dataId: to.dataId ?? dataId,
  });
}

function closePublish(gray = false): void {
  own.value = undefined;
  dialog.value = '';
  if (gray) panel.value = 'gray';
}

const menu = computed<MenuItem[]>(() => {
  const stored = config.live.data;
  const unpublished = !stored?.formal;
  const absent = unpublished && !config.edit && !stored?.grays.length;
  return [
    { label: t('grayAction'), icon: Split, disabled: config.text === '', run: () => (dialog.value = 'gray') },
    { label: t('detailsAction'), icon: Tag, disabled: unpublished, run: () => (own.value = 'details') },
    { label: t('renameAction'), icon: PencilLine, disabled: absent, run: () => (own.value = 'rename') },
    { label: t('cloneAction'), icon: Copy, disabled: unpublished, run: () => (own.value = 'clone') },
    { label: t('eraseHistory'), icon: Eraser, danger: true, run: () => eraseHistory([key]) },
    { label: t('delete'), icon: Trash2, danger: true, disabled: absent, run: remove },
  ];
});

onKeyStroke(isSaveKey, (event) => {
  event.preventDefault();
  if (canPublish.value && !version.value && !document.querySelector('dialog[open]')) own.value = 'publish';
});
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <div class="heading grow">
        <h2 class="truncate" :title="dataId">{{ dataId }}</h2>
        <p class="muted truncate" :title="config.live.data?.details?.description">
          {{ [key.group, config.live.data?.details?.description].filter(Boolean).join(' · ') }}
        </p>
      </div>
      <FeatureSlot name="editorActions" :pass="{ configKey: key, cursorLine }" />
      <template v-if="config.edit">
        <UiIconButton
          :icon="GitCompareArrows"
          :label="t('compare')"
          :pressed="comparing"
          @click="compareWanted = !compareWanted"
        />
        <UiIconButton :icon="Undo2" :label="t('discard')" @click="discard" />
      </template>
      <UiButton
        variant="primary"
        aria-keyshortcuts="Control+S Meta+S"
        :disabled="!canPublish"
        @click="own = 'publish'"
        >{{ t('publishAction') }}</UiButton
      >
      <UiMenu :label="t('more')" :items="menu" />
    </div>
    <UiLive v-slot="{ data }" :of="config.live">
      <EditorNotices :config="config" :stored="data" @remove-mark="config.text = withoutMark(config.text)" />
      <ChangeView
        v-if="comparing"
        :before="data.content"
        :after="config.text"
        :before-label="t('onServer')"
        :after-label="t('yours')"
        :type="config.type"
      />
      <div v-show="!comparing" class="pane">
        <UiCodeEditor
          v-model="config.text"
          :language="config.type"
          :check="config.type"
          :memory="memory"
          :label="t('content')"
          @ready="view = $event"
          @problems="problems = $event"
        />
      </div>
      <ProblemLine :problems="problems ?? []" @go="showProblem" />
      <div class="details row muted small">
        <span v-if="config.edit" class="grow truncate">{{
          t(drafts.unsaved.has(keyId(key)) ? 'draftUnsaved' : 'draftSaved')
        }}</span>
        <span v-else class="grow truncate"
          ><template v-if="data.formal">{{ t('publishedAt') }} <UiTime :at="data.formal.publishedAt" /></template
        ></span>
        <template v-if="data.formal">
          <span class="md5" :title="data.formal.md5"
            >MD5 <code>{{ data.formal.md5.slice(0, 8) }}</code></span
          >
          <span>{{ formatBytes(data.formal.size) }}</span>
          <span>{{ lineFormat }}</span>
        </template>
        <button type="button" :title="t('detailsAction')" :disabled="!data.formal" @click="own = 'details'">
          {{ typeName(config.type) }}
        </button>
      </div>
      <PublishDialog
        v-if="own === 'publish' || dialog === 'gray'"
        :config="config"
        :gray="own !== 'publish'"
        @close="closePublish()"
        @published="closePublish"
      />
      <DetailsDialog
        v-if="own === 'details' && data.details"
        :config-key="key"
        :details="data.details"
        :seen="data.seen"
        @close="own = undefined"
      />
      <CopyDialog
        v-if="own === 'rename' || own === 'clone'"
        :namespace="key.namespace"
        :keys="[key]"
        :move="own === 'rename'"
        @close="own = undefined"
        @done="copied"
      />
    </UiLive>
  </div>
</template>

<style scoped>
.toolbar {
  gap: 6px;
  min-height: 48px;
  padding-left: 16px;
}
.heading {
  line-height: 1.3;
}
.heading p {
  font-size: 11px;
}
.details {
  flex: none;
  gap: 14px;
  height: 28px;
  padding: 0 12px;
  border-top: 1px solid var(--border);
  white-space: nowrap;
  container-type: inline-size;
}
.details button:enabled:hover {
  color: var(--text);
}
@container (width < 420px) {
  .md5 {
    display: none;
  }
}
</style>
