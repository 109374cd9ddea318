<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed, toRef } from 'vue';
import { api, describeError, useLive } from '../api/index.ts';
import { toast, UiBadge, UiDialog, UiNotice, UiStatus, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import { reasonText } from './reasons.ts';
import type { ChangeRequest } from './types.ts';

/** A form, in the slot, above the live preview of what it would do. `request` is absent while the form is incomplete. */
const { request, width = 680 } = defineProps<{
  title: string;
  action: string;
  request?: ChangeRequest;
  width?: number;
}>();
const emit = defineEmits<{ close: []; applied: [] }>();

const settled = refDebounced(
  toRef(() => request),
  200,
);
const preview = useLive(
  ['files'],
  async (asked: ChangeRequest) => ({ asked: JSON.stringify(asked), ...(await api.files.preview.query(asked)) }),
  {
    args: () => settled.value,
    keepPrevious: true,
  },
);
const shown = computed(() => (request && preview.state !== 'failed' ? preview.data : undefined));
const isCurrent = computed(() => shown.value?.asked === JSON.stringify(request));
const tones = { create: 'ok', replace: 'warn', remove: 'danger' } as const;

const apply = useAction(
  async () => {
    if (!request || !shown.value) return;
    const { action, digest } = shown.value;
    const id = await api.files.change.mutate({ request, digest });
    if (id !== null) toast(t(`done.${action}`), { tone: 'ok', undo: () => api.files.undo.mutate({ id }) });
    emit('applied');
    emit('close');
  },
  { inline: true },
);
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
    :error="apply.error ?? (request && preview.state === 'failed' ? describeError(preview.error) : undefined)"
    @update:open="emit('close')"
    @submit="apply.run()"
  >
    <slot />
    <p v-if="shown?.fileCount === 0" class="muted">{{ t('nothingToChange') }}</p>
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
