<script setup lang="ts">
import { MergeView, unifiedMergeView } from '@codemirror/merge';
import type { Extension } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import { describeLineFormat, toEditorText } from './editor/line-format.ts';
import { diffText } from './editor/diff-text.ts';
import { labelled, readOnly, useViewing } from './editor/setup.ts';
import { sharedEditorExtensions } from './editor/shared-extensions.ts';
import { t } from './messages.ts';
import UiNotice from './UiNotice.vue';

/** Side by side, or `unified` for a narrow pane. */
const props = defineProps<{
  before: string;
  after: string;
  beforeLabel?: string;
  afterLabel?: string;
  language?: string;
  unified?: boolean;
  /** No line numbers, for excerpts. */
  bare?: boolean;
}>();
const host = useTemplateRef<HTMLElement>('host');
const viewing = useViewing(() => props.language);
// The unified view draws deleted lines by itself, where no extension, and so no mask, reaches them.
const inOnePane = computed(() => props.unified && !sharedEditorExtensions.value);
const labels = computed(() => ({ before: props.beforeLabel ?? t('before'), after: props.afterLabel ?? t('after') }));
// The editor shows neither line endings nor the mark, yet they change the MD5.
const formats = computed(() => ({ before: describeLineFormat(props.before), after: describeLineFormat(props.after) }));

watchPostEffect((onCleanup) => {
  if (!host.value) return;
  const side = (name: 'before' | 'after', more: Extension = []): { doc: string; extensions: Extension } => ({
    doc: toEditorText(props[name]),
    extensions: [
      viewing.value,
      readOnly,
      props.bare ? [] : lineNumbers(),
      EditorView.lineWrapping,
      labelled(labels.value[name]),
      more,
    ],
  });
  const options = { collapseUnchanged: { margin: 3, minSize: 6 }, diffConfig: { override: diffText } };
  const view = inOnePane.value
    ? new EditorView({
        parent: host.value,
        ...side('after', unifiedMergeView({ ...options, original: toEditorText(props.before), mergeControls: false })),
      })
    : new MergeView({ ...options, parent: host.value, a: side('before'), b: side('after') });
  onCleanup(() => view.destroy());
});
</script>

<template>
  <div class="ui-diff pane">
    <div class="labels muted small" :class="{ unified: inOnePane }">
      <span class="truncate">− {{ labels.before }}</span>
      <span class="truncate">+ {{ labels.after }}</span>
    </div>
    <UiNotice v-if="before && after && formats.before !== formats.after" banner>{{
      t('formatDiffers', formats)
    }}</UiNotice>
    <div ref="host" class="host scroll" />
  </div>
</template>

<style scoped>
.ui-diff {
  flex: 1 1 auto;
  overflow: hidden;
  background: var(--bg);
  isolation: isolate;
}
.labels {
  display: grid;
  flex: none;
  grid-template-columns: 1fr 1fr;
  border-bottom: 1px solid var(--border);
  background: var(--bg-subtle);
}
.unified {
  display: flex;
}
.labels span {
  padding: 5px 12px;
}
.host {
  flex: 1 1 auto;
}
.host :deep(.cm-mergeView),
.host :deep(.cm-mergeViewEditors) {
  min-height: 100%;
}
.host :deep(.cm-mergeView) {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
.host :deep(.cm-mergeViewEditor + .cm-mergeViewEditor) {
  border-left: 1px solid var(--border);
}
</style>
