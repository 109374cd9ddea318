<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed, toRef, watch } from 'vue';
import { api, describeError, failureOf, useLive } from '../api/index.ts';
import { toast, UiBadge, UiButton, UiDialog, UiNotice, UiStatus, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import { reasonText } from './reasons.ts';
import type { ChangeRequest } from './types.ts';

/** A form, in the slot, above the live preview of what it would do. `request` is absent while the form is incomplete. */
const {
  request,
  loaded,
  width = 680,
} = defineProps<{
  title: string;
  action: string;
  request?: ChangeRequest;
  /** The fingerprint of the file from which the form was filled, by its path. */
  loaded?: Record<string, string>;
  width?: number;
}>();
const emit = defineEmits<{ close: []; applied: [] }>();

const settled = refDebounced(
  toRef(() => request),
  200,
);
// The preview follows the disk, so each file's first state is kept: a later one must not slip into the plan unseen.
let seen: Record<string, string> = {};
watch(
  () => loaded,
  () => (seen = { ...seen, ...loaded }),
  { immediate: true },
);
const preview = useLive(
  ['files'],
  async (asked: ChangeRequest) => {
    const result = await api.files.preview.query({ ...asked, seen });
    if (asked.action !== 'clear-snapshots' && asked.action !== 'switch') seen = { ...result.seen, ...seen };
    return { asked: JSON.stringify(asked), ...result };
  },
  { args: () => settled.value, keepPrevious: true },
);
const hasMovedOn = computed(() => preview.state === 'failed' && failureOf(preview.error)?.facts.movedOn !== undefined);
function replaceAnyway(): void {
  seen = {};
  void preview.reload();
}
const shown = computed(() => (request && preview.state !== 'failed' ? preview.data : undefined));
const isCurrent = computed(() => shown.value?.asked === JSON.stringify(request));
const tones = { create: 'ok', replace: 'warn', remove: 'danger' } as const;

const apply = useAction(
  async () => {
    if (!shown.value?.plan) return;
    const { action, plan } = shown.value;
    const id = await api.files.change.mutate({ plan }).catch(async (error: unknown) => {
      await preview.reload();
      throw error;
    });
    toast(t(`done.${action}`), { tone: 'ok', undo: () => api.files.undo.mutate({ id }) });
    emit('applied');
    emit('close');
  },
  { inline: true },
);
const error = computed(() => {
  if (hasMovedOn.value) return undefined;
  return apply.error ?? (request && preview.state === 'failed' ? describeError(preview.error) : undefined);
});
</script>

<template>
  <UiDialog
    open
    :title="title"
    :width="width"
    :action="action"
    :danger="shown?.action === 'remove' || shown?.action === 'clear-snapshots'"
    :busy="apply.busy"
    :disabled="!isCurrent || shown?.fileCount === 0"
    :error="error"
    @update:open="emit('close')"
    @submit="apply.run()"
  >
    <slot />
    <UiNotice v-if="hasMovedOn" tone="warn">
      {{ describeError(preview.error) }}
      <template #actions
        ><UiButton small @click="replaceAnyway">{{ t('replaceAnyway') }}</UiButton></template
      >
    </UiNotice>
    <p v-else-if="shown?.fileCount === 0" class="muted">{{ t('nothingToChange') }}</p>
    <section v-else-if="shown" class="stack preview" :aria-label="t('preview')">
      <ul class="paths scroll" tabindex="0" :aria-label="t('fileCount', { count: shown.fileCount })">
        <li v-for="file in shown.files" :key="file.path">
          <UiBadge :tone="tones[file.change]">{{ t(`change.${file.change}`) }}</UiBadge>
          <span class="mono small">{{ file.path }}</span>
        </li>
      </ul>
      <p v-if="shown.fileCount > 4" class="muted small">{{ t('fileCount', { count: shown.fileCount }) }}</p>
      <UiNotice v-if="shown.warnings.length > 0" tone="warn">
        <p v-for="(reason, index) in shown.warnings" :key="index">{{ reasonText(reason) }}</p>
      </UiNotice>
      <ul class="effects">
        <li v-for="(reason, index) in shown.effects" :key="index">
          <UiStatus tone="accent" />
          <span>{{ reasonText(reason) }}</span>
        </li>
      </ul>
    </section>
    <p v-else-if="request && preview.state === 'loading'" class="muted" aria-busy="true">{{ t('previewing') }}</p>
  </UiDialog>
</template>

<style scoped>
.preview {
  gap: 8px;
  overflow-wrap: anywhere;
}
ul {
  display: grid;
  gap: 6px;
  list-style: none;
}
li {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 8px;
  align-items: start;
}
.effects li > :first-child {
  margin-top: 3px;
}
.paths {
  max-height: 150px;
  padding: 8px 10px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-subtle);
}
</style>
