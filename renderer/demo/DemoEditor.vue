<script setup lang="ts">
import { FlaskConical, Send, Undo2 } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import type { Stage } from '../../server/tools/demo/model.ts';
import { api } from '../api/index.ts';
import { isSaveKey } from '../editing/save-key.ts';
import { UiBadge, UiButton, UiCodeEditor, useAction } from '../kit/index.ts';
import { linesChangedSince } from './changed-lines.ts';
import { t } from './messages.ts';

const props = defineProps<{ stage: Stage }>();
/** What was typed and is not published. It outlasts the script's steps. */
const draft = defineModel<string | undefined>('draft', { required: true });
const text = computed({
  get: () => draft.value ?? props.stage.content,
  set: (typed) => (draft.value = typed === props.stage.content ? undefined : typed),
});
const earlier = ref(props.stage.content);
watch(
  () => props.stage.content,
  (content, before) => {
    earlier.value = before;
    if (draft.value === content) draft.value = undefined;
  },
);
const baseline = computed(() => (draft.value === undefined ? earlier.value : props.stage.content));
const marks = computed(() => linesChangedSince(baseline.value));
const publish = useAction(() => api.demo.publish.mutate({ content: text.value }));
const rollBack = useAction(() => api.demo.rollBack.mutate());

function publishOnSaveKey(event: KeyboardEvent): void {
  if (!isSaveKey(event)) return;
  event.preventDefault();
  void publish.run();
}
</script>

<template>
  <div class="pane" @keydown="publishOnSaveKey">
    <UiCodeEditor v-model="text" language="yaml" check="yaml" :label="t('editor')" :extensions="marks" bare />
    <footer class="row">
      <UiButton v-if="draft !== undefined" variant="ghost" @click="draft = undefined">{{ t('discard') }}</UiButton>
      <UiButton
        v-else
        variant="ghost"
        :icon="Undo2"
        :busy="rollBack.busy"
        :disabled="!stage.latestPush"
        @click="rollBack.run()"
        >{{ t('rollBack') }}</UiButton
      >
      <span class="grow" />
      <UiBadge v-if="stage.gray" tone="accent" :icon="FlaskConical">{{ t('status.gray') }}</UiBadge>
      <UiButton
        :variant="draft === undefined ? 'default' : 'primary'"
        :icon="Send"
        :busy="publish.busy"
        :disabled="draft === undefined && !stage.gray"
        @click="publish.run()"
        >{{ t('publish') }}</UiButton
      >
    </footer>
  </div>
</template>

<style scoped>
.pane :deep(.cm-editor .cm-line.changed-line) {
  background: var(--accent-soft);
  box-shadow: inset 3px 0 var(--accent);
}
.pane :deep(.cm-gutters) {
  display: none !important;
}
footer {
  padding: 8px 12px;
  font-size: var(--text-md);
}
</style>
