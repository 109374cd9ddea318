<script setup lang="ts">
import { computed, onBeforeUnmount, reactive } from 'vue';
import { api, useLive } from '../api/index.ts';
import ChangeView from '../editing/ChangeView.vue';
import { useDrafts } from '../editing/drafts.ts';
import { Analyst } from '../kit/editor/analysis.ts';
import { lineFormatOf } from '../kit/editor/line-format.ts';
import { resolveConflict, type Resolution } from '../kit/editor/merge-texts.ts';
import { UiDialog, UiDialogPane, UiDiff, UiLive, UiNotice, UiSegmented } from '../kit/index.ts';
import { t } from './messages.ts';
import type { OpenConfig } from './open-config.ts';

/** More conflicts than this are shown as the earlier ones are resolved. */
const MAX_OPEN = 20;
const resolutions: Resolution[] = ['theirs', 'mine', 'both'];

/** Merges this window's edit with the other draft in a clash, and otherwise with the newer release. */
const { config } = defineProps<{ config: OpenConfig }>();
const emit = defineEmits<{ close: [] }>();
const drafts = useDrafts();
const { key, clash, published, type } = config;
const mine = clash?.mine ?? config.edit ?? { text: published.content, baseMd5: published.md5 };
const theirs = clash?.theirs.text ?? published.content;
const theirLabel = computed(() => t(clash ? 'otherDraft' : 'onServer'));
const lineEnding = lineFormatOf(theirs).endings[0] ?? '\n';
// Its own thread, which closing the dialog ends: merging texts of many equal lines can take long.
const merger = new Analyst();
onBeforeUnmount(() => merger.stop());

const merge = useLive([], async () => {
  const base =
    clash?.mine.over.text ?? (mine.baseMd5 && (await api.history.textByMd5.query({ ...key, md5: mine.baseMd5 })));
  return { baseLost: base === null, parts: await merger.ask('merge', base ?? '', mine.text, theirs) };
});
const chosen = reactive<Record<number, Resolution | undefined>>({});
const conflicts = computed(() =>
  (merge.data?.parts ?? []).flatMap((part, index) => (typeof part === 'string' ? [] : { ...part, index })),
);
const unresolved = computed(() => conflicts.value.filter(({ index }) => !chosen[index]).length);
const merged = computed(() =>
  (merge.data?.parts ?? [])
    .map((part, index) =>
      typeof part === 'string' ? part : resolveConflict(part, chosen[index] ?? 'theirs', lineEnding),
    )
    .join(''),
);

function accept(): void {
  // Based on the release that was merged, so that a still newer one asks for another merge.
  const edit = { text: merged.value, baseMd5: clash ? mine.baseMd5 : published.md5 };
  // Undoing the merge of two drafts would drop one of them for good.
  if (clash) drafts.change(key, edit, clash.theirs);
  else drafts.replace(key, t('merged'), mine, edit, config.over);
  emit('close');
}
</script>

<template>
  <UiDialog
    open
    :title="t('mergeTitle', { ...key })"
    :width="920"
    :action="t('useMerged')"
    :disabled="!merge.data || unresolved > 0"
    @update:open="emit('close')"
    @submit="accept"
  >
    <UiLive v-slot="{ data }" :of="merge">
      <UiNotice :tone="unresolved > 0 ? 'warn' : 'ok'">
        {{
          unresolved > 0 ? t('conflicts', { count: unresolved }) : t(conflicts.length > 0 ? 'resolved' : 'noConflicts')
        }}
        {{ data.baseLost ? t('baseLost') : '' }}
      </UiNotice>
      <section
        v-for="(conflict, place) in conflicts.slice(0, conflicts.length - unresolved + MAX_OPEN)"
        :key="conflict.index"
        class="conflict card"
      >
        <div class="row">
          <h3 class="grow">{{ t('conflict', { n: place + 1 }) }}</h3>
          <UiSegmented
            v-model="chosen[conflict.index]"
            :label="t('conflict', { n: place + 1 })"
            :options="resolutions.map((value) => ({ value, label: t(`take.${value}`) }))"
          />
        </div>
        <UiDiff
          bare
          :before="conflict.theirs.trimEnd()"
          :after="conflict.mine.trimEnd()"
          :before-label="theirLabel"
          :after-label="t('yours')"
          :language="type"
        />
      </section>
      <UiDialogPane :height="conflicts.length > 0 ? '260px' : undefined">
        <ChangeView
          :before="theirs"
          :after="merged"
          :before-label="theirLabel"
          :after-label="t('mergedText')"
          :type="type"
        />
      </UiDialogPane>
    </UiLive>
  </UiDialog>
</template>

<style scoped>
.conflict {
  display: flex;
  flex: none;
  flex-direction: column;
  max-height: 260px;
  overflow: hidden;
}
.conflict > .row {
  padding: 6px 6px 6px 12px;
  border-bottom: 1px solid var(--border);
}
</style>
