<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { describeMessage } from '../api/failure.ts';
import { api } from '../api/index.ts';
import type { ConfigSelection } from '../feature.ts';
import { confirmAction, toast, UiCheckbox, UiDialog, UiField, UiPathInput, UiSelect, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ selection: ConfigSelection }>();
const emit = defineEmits<{ close: [] }>();

const formats = ['v2', 'folder', 'v1'] as const;
const format = ref<(typeof formats)[number]>('v2');
const path = ref('');
const { namespace, keys } = props.selection;
const wantsAll = ref(false);
const offersAll = computed(() => keys.length === 0 && format.value !== 'v1');
const chosen = computed(() => ({
  namespace,
  keys: keys.length > 0 ? [...keys] : undefined,
  all: offersAll.value && wantsAll.value,
}));

/** Undefined if the user would rather not lose what the format cannot hold. */
async function download(version: 'v1' | 'v2'): Promise<number | undefined> {
  const { count, base64, notes } = await api.transfer.zip.query({ ...chosen.value, format: version });
  const question = {
    title: t('losesSome'),
    message: notes.map((note) => describeMessage(note)).join(' '),
    action: t('exportRest'),
  };
  if (notes.length > 0 && !(await confirmAction(question))) return undefined;
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/zip' }));
  Object.assign(document.createElement('a'), {
    href,
    download: `${chosen.value.all ? 'all' : namespace}-configs.zip`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return count;
}

/** Undefined if the user would rather keep the files that are there. */
async function saveFolder(): Promise<number | undefined> {
  const input = { ...chosen.value, path: path.value };
  const { rows, blockedBy, seen } = await api.transfer.save.mutate(input);
  if (blockedBy === undefined) return rows.length;
  const count = rows.filter(({ outcome }) => outcome === 'conflict').length;
  const question = { title: t('replaceFiles', { count }), message: t('replaceHint', { path: blockedBy }) };
  if (!(await confirmAction({ ...question, action: t('replace'), danger: true }))) return undefined;
  return (await api.transfer.save.mutate({ ...input, policy: 'overwrite', seen })).rows.length;
}

const run = useAction(
  async () => {
    const count = await (format.value === 'folder' ? saveFolder() : download(format.value));
    if (count === undefined) return;
    // A page never learns whether a download was saved: a Save dialog may be open, and may be cancelled.
    if (format.value === 'folder') toast(t('exported', { count }), { tone: 'ok' });
    else toast(t('downloadStarted', { count }));
    emit('close');
  },
  { inline: true },
);
watch(format, () => (run.error = undefined));
</script>

<template>
  <UiDialog
    open
    :title="t('exportTitle')"
    :action="t('export')"
    :busy="run.busy"
    :error="run.error"
    @update:open="emit('close')"
    @submit="run.run()"
  >
    <p class="muted">
      {{
        keys.length > 0
          ? t('exportSome', { count: keys.length })
          : t(chosen.all ? 'exportEverything' : 'exportAll', { namespace })
      }}
    </p>
    <UiField :label="t('format')" :hint="chosen.all ? undefined : t(`about.${format}`)">
      <UiSelect
        v-model="format"
        class="grow"
        :options="formats.map((value) => ({ value, label: t(`format.${value}`) }))"
      />
    </UiField>
    <UiCheckbox v-if="offersAll" v-model="wantsAll">{{ t('allNamespaces') }}</UiCheckbox>
    <UiField v-if="format === 'folder'" :label="t('folder')"
      ><UiPathInput v-model="path" placeholder="~/shop/configs" required
    /></UiField>
  </UiDialog>
</template>
