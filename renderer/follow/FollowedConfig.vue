<script setup lang="ts">
import { FileX } from 'lucide-vue-next';
import { computed, watch } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { api, describeMessage, failureOf, useLive } from '../api/index.ts';
import { isSaveKey } from '../editing/save-key.ts';
import { announce } from '../editing/undo.ts';
import { mergeTexts } from '../kit/editor/merge-texts.ts';
import {
  confirmAction,
  UiBadge,
  UiButton,
  UiCodeEditor,
  UiDiff,
  UiEmpty,
  UiLive,
  UiNotice,
  UiSegmented,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { originTones } from './following.ts';
import { t } from './messages.ts';
import OverrideTable from './OverrideTable.vue';
import { useUnsavedEdits } from './unsaved-edits.ts';

const props = defineProps<{ configKey: ConfigKey; remote: string }>();
const config = useLive(['follow', 'configs'], (key) => api.follow.config.query(key), { args: () => props.configKey });
const view = useQueryParam<'edit' | 'compare'>('teamView', 'edit');
const views = computed(() => (['edit', 'compare'] as const).map((value) => ({ value, label: t(`view.${value}`) })));
const { edits } = useUnsavedEdits();
const id = `${props.remote}\0${keyId(props.configKey)}`;
const edit = computed(() => edits.get(id));
const served = computed(() => config.data?.served ?? '');
const isStale = computed(() => edit.value !== undefined && edit.value.seen !== config.data?.seen);

function type(text: string): void {
  const { base = served.value, seen = config.data?.seen ?? '' } = edit.value ?? {};
  if (text === base) edits.delete(id);
  else edits.set(id, { base, seen, text });
}

// The team goes on publishing while I type. What it changed elsewhere in the text is taken in, or it would become mine.
watch(
  () => config.data?.seen,
  (seen) => {
    if (!edit.value || seen === undefined || !isStale.value) return;
    const parts = mergeTexts(edit.value.base, edit.value.text, served.value);
    if (!parts.every((part) => typeof part === 'string')) return;
    edits.set(id, { base: served.value, seen, text: parts.join('') });
    type(parts.join(''));
  },
);

function keepMyLines(): void {
  if (!edit.value || !config.data) return;
  const parts = mergeTexts(edit.value.base, edit.value.text, served.value);
  edits.delete(id);
  type(parts.map((part) => (typeof part === 'string' ? part : part.mine)).join(''));
}

const save = useAction(async () => {
  const sent = edit.value;
  if (!sent) return;
  const send = (whole: boolean): Promise<{ undo: string }> =>
    api.follow.edit.mutate({ key: props.configKey, seen: sent.seen, content: sent.text, whole });
  const saved = await send(false).catch(async (error: unknown) => {
    const failure = failureOf(error);
    if (!failure?.facts.wholeWouldDo) throw error;
    const message = `${describeMessage(failure.reason)} ${t('wholeHint')}`;
    return (await confirmAction({ title: t('wholeTitle'), message, action: t('overrideWhole') }))
      ? send(true)
      : undefined;
  });
  if (!saved) return;
  if (edits.get(id)?.text === sent.text) edits.delete(id);
  announce(t('saved'), saved);
});

function onKey(event: KeyboardEvent): void {
  if (!isSaveKey(event)) return;
  event.preventDefault();
  void save.run();
}
</script>

<template>
  <UiLive v-slot="{ data }" :of="config">
    <div class="pane" @keydown="onKey">
      <div class="toolbar">
        <h3 class="truncate mono">{{ configKey.dataId }}</h3>
        <UiBadge :tone="originTones[data.origin]">{{ t(`origin.${data.origin}`) }}</UiBadge>
        <UiBadge v-if="!data.live && data.theirs !== undefined" tone="warn">{{ t('recording') }}</UiBadge>
        <span class="grow truncate muted small">{{
          data.served === undefined ? '' : t(data.encrypted ? 'encrypted' : data.byKeys ? 'byKeys' : 'asWhole')
        }}</span>
        <template v-if="data.served !== undefined">
          <UiSegmented v-model="view" :options="views" :label="t('compare')" />
          <UiButton v-if="edit" @click="edits.delete(id)">{{ t('discard') }}</UiButton>
          <UiButton variant="primary" :disabled="!edit || isStale" :busy="save.busy" @click="save.run()">{{
            t('saveOverride')
          }}</UiButton>
        </template>
      </div>
      <UiNotice v-if="data.misfit && data.served !== undefined" banner tone="danger"
        >{{ describeMessage(data.misfit) }} {{ t('held') }}</UiNotice
      >
      <UiNotice v-else-if="data.problem" banner tone="warn">{{ describeMessage(data.problem) }}</UiNotice>
      <UiNotice
        v-if="data.origin === 'published-here' || data.origin === 'local' || data.hidesLocal"
        banner
        :tone="data.origin === 'published-here' ? 'warn' : 'neutral'"
      >
        {{ t(data.hidesLocal ? 'hidesLocal' : data.origin === 'local' ? 'servedLocally' : 'publishedHere') }}
        <template #actions
          ><UiButton small :to="configLocation(configKey)">{{ t('openLocal') }}</UiButton></template
        >
      </UiNotice>
      <UiNotice v-if="isStale" banner tone="warn">
        {{ t('stale') }}
        <template #actions
          ><UiButton small @click="keepMyLines">{{ t('keepMyLines') }}</UiButton></template
        >
      </UiNotice>
      <OverrideTable v-if="data.rows.length > 0" :config="data" />
      <UiEmpty
        v-if="data.served === undefined"
        :icon="FileX"
        :title="t(data.origin === 'unknown' ? 'nothingToServe' : 'teamLacks')"
      />
      <UiDiff
        v-else-if="view === 'compare'"
        :before="data.theirs ?? ''"
        :after="edit?.text ?? served"
        :before-label="remote"
        :after-label="t('appsGet')"
        :language="data.type"
      />
      <UiCodeEditor
        v-else
        :model-value="edit?.text ?? served"
        :label="configKey.dataId"
        :language="data.type"
        :check="data.encrypted ? undefined : data.type"
        @update:model-value="type"
      />
    </div>
  </UiLive>
</template>
