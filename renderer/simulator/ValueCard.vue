<script setup lang="ts">
import type { EditorView } from '@codemirror/view';
import { FilePen } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { api, describeMessage } from '../api/index.ts';
import { UiBadge, UiButton, UiCodeEditor, UiDialog, UiDialogPane, UiNotice, UiTime, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import { sourceTones, type Detail } from './views.ts';

const props = defineProps<{ client: Detail; value: Detail['values'][number] }>();
const draft = ref<string>();
const save = useAction(async (content: string | null) => {
  const { dataId, group } = props.value;
  await api.simulator.setFailover.mutate({ id: props.client.id, name: { dataId, group }, content });
  draft.value = undefined;
});

/** A dialog that opens takes the focus to the editor's scroller, where keys type nothing. */
const focusOnceOpen = (view: EditorView): void => void requestAnimationFrame(() => view.focus());

const remark = computed(() => {
  const { error, failover, source, md5, sdkMd5, content } = props.value;
  if (props.client.state === 'killed') return undefined;
  if (failover === 'unnoticed') return t(`unnoticed.${props.client.protocol}`);
  if (sdkMd5 !== undefined && sdkMd5 !== md5) return t(failover === 'in-use' ? 'failoverNotDelivered' : 'appBehind');
  if (failover === 'none' && source === 'failover') return t('failoverLingers');
  return content === null && error ? describeMessage(error) : undefined;
});
</script>

<template>
  <div class="stack">
    <div class="row">
      <span class="mono truncate" :title="`${value.group} / ${value.dataId}`">{{ value.dataId }}</span>
      <UiBadge :tone="sourceTones[value.source]">{{ t(`source.${value.source}`) }}</UiBadge>
      <UiTime class="grow muted small truncate" :at="value.since" />
      <UiButton
        small
        variant="ghost"
        :icon="FilePen"
        @click="draft = value.failoverContent ?? (value.truncated ? '' : (value.content ?? ''))"
      >
        {{ t(value.failoverContent === undefined ? 'addFailover' : 'editFailover') }}
      </UiButton>
    </div>
    <p v-if="value.content === null" class="muted small">{{ t(value.source === 'server' ? 'absent' : 'noValue') }}</p>
    <pre v-else tabindex="0">{{ value.content }}{{ value.truncated ? '…' : '' }}</pre>
    <UiNotice v-if="remark" tone="warn">{{ remark }}</UiNotice>

    <UiDialog
      v-if="draft !== undefined"
      open
      :title="t('failoverOf', { dataId: value.dataId, id: client.id })"
      :width="600"
      :action="t('write')"
      :busy="save.busy"
      @update:open="draft = undefined"
      @submit="save.run(draft)"
    >
      <p class="muted">{{ t('failoverHint') }}</p>
      <UiDialogPane height="220px">
        <UiCodeEditor
          v-model="draft"
          :language="typeFromExtension(value.dataId)"
          :label="t('failoverContent')"
          @ready="focusOnceOpen"
        />
      </UiDialogPane>
      <div v-if="value.failoverContent !== undefined">
        <UiButton small @click="save.run(null)">{{ t('removeFailover') }}</UiButton>
      </div>
    </UiDialog>
  </div>
</template>

<style scoped>
pre {
  max-height: 150px;
  padding: 6px 10px;
  overflow: auto;
  border-radius: var(--radius);
  background: var(--bg-subtle);
}
</style>
