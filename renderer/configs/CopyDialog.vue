<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, describeError, useLive } from '../api/index.ts';
import { useDrafts } from '../editing/drafts.ts';
import { nameOf, nameWarning } from '../editing/names.ts';
import { announce } from '../editing/undo.ts';
import { UiDialog, UiField, UiInput, UiNames, UiNotice, UiSegmented, useAction } from '../kit/index.ts';
import NamespaceInput from '../pickers/NamespaceInput.vue';
import { t } from './messages.ts';

/** Clones or moves. A single config can also get another data ID, which is how it is renamed. */
const { namespace, keys, move } = defineProps<{ namespace: string; keys: ConfigKey[]; move?: boolean }>();
const emit = defineEmits<{ close: []; done: [to: Partial<ConfigKey> & { namespace: string }] }>();
const drafts = useDrafts();
const single = keys.length === 1 ? keys[0] : undefined;
const typed = reactive({ namespace: '', group: single?.group ?? '', dataId: single?.dataId ?? '' });
const to = computed(() => ({
  namespace: typed.namespace.trim() || namespace,
  group: typed.group.trim() || undefined,
  dataId: typed.dataId.trim() || undefined,
}));
const onConflict = ref<'skip' | 'overwrite'>('skip');

// Not live: what changes after the preview is refused, and only then shown.
const preview = useLive(
  [],
  async (target) => {
    await drafts.saveAll();
    return api.configs.previewCopy.query({ keys, to: target, move });
  },
  { args: () => to.value, keepPrevious: true },
);
const meant = computed(() => (preview.state === 'ready' && preview.data?.namespace) || to.value.namespace);
const taken = computed(() => preview.data?.taken.length ?? 0);
const count = computed(() => (preview.data?.count ?? 0) - (onConflict.value === 'skip' ? taken.value : 0));

const copy = useAction(
  async () => {
    const request = {
      keys,
      to: to.value,
      move,
      onConflict: onConflict.value,
      fingerprints: preview.data?.fingerprints ?? [],
    };
    const result = await api.configs.copy.mutate(request).catch(async (error: unknown) => {
      await preview.reload();
      throw error;
    });
    announce(t(move ? (single ? 'renamed' : 'movedMany') : 'clonedMany', { ...single, ...result }), result);
    emit('done', { ...to.value, namespace: meant.value });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="
      single
        ? t(move ? 'renameTitle' : 'cloneTitle', { ...single })
        : t(move ? 'moveManyTitle' : 'cloneManyTitle', { count: keys.length })
    "
    :action="t(move ? (single ? 'rename' : 'move') : 'clone')"
    :busy="copy.busy"
    :disabled="count === 0 || preview.state !== 'ready'"
    :error="preview.state === 'failed' ? describeError(preview.error) : copy.error"
    @update:open="emit('close')"
    @submit="copy.run()"
  >
    <UiField v-if="single" :label="t('dataId')" :error="nameWarning(typed.dataId.trim())">
      <UiInput v-model="typed.dataId" mono required />
    </UiField>
    <UiField
      :label="t('namespace')"
      :hint="meant === to.namespace ? t('namespaceHint') : t('meansNamespace', { id: meant })"
    >
      <NamespaceInput v-model="typed.namespace" :placeholder="namespace" />
    </UiField>
    <UiField :label="t('group')" :error="nameWarning(typed.group.trim())">
      <UiInput v-model="typed.group" mono :placeholder="t('sameGroup')" />
    </UiField>
    <UiNotice v-if="taken > 0" tone="warn">
      {{ t('taken', { count: taken }) }}
      <template #actions>
        <UiSegmented
          v-model="onConflict"
          :label="t('onConflict')"
          :options="[
            { value: 'skip', label: t('skip') },
            { value: 'overwrite', label: t('overwrite') },
          ]"
        />
      </template>
    </UiNotice>
    <UiNames v-if="!single && preview.data" :names="preview.data.taken.map(nameOf)" />
    <p class="muted small">{{ t(move ? 'moveHint' : 'cloneHint') }}</p>
  </UiDialog>
</template>
