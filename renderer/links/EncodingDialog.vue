<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import { toast, UiCheckbox, UiDialog, UiDialogPane, UiLive, UiTable, useAction, type Column } from '../kit/index.ts';
import { t } from './messages.ts';

type Row = Outputs['links']['previewEncoding']['rows'][number];

const props = defineProps<{ linkId: string; encoding: string }>();
const emit = defineEmits<{ close: [] }>();

/** Absent until the user changes the server's pick. */
const paths = shallowRef<string[]>();
// Not live: a config that changes after the user has read the rows must fail the change, not slip into it.
const preview = useLive([], async (input) => ({ input, ...(await api.links.previewEncoding.query(input)) }), {
  args: () => ({ id: props.linkId, encoding: props.encoding, paths: paths.value }),
  keepPrevious: true,
});
const picked = computed(() => paths.value ?? preview.data?.rows.flatMap((row) => (row.picked ? row.path : [])) ?? []);
const isCurrent = computed(() => preview.state !== 'failed' && preview.data?.input.paths === paths.value);

function pick(path: string, on: boolean): void {
  paths.value = on ? [...picked.value, path] : picked.value.filter((each) => each !== path);
}

const columns = computed((): Column<Row>[] => [
  { id: 'file', label: t('file'), width: '1fr' },
  { id: 'before', label: t('readsNow'), width: '1fr', value: ({ before }) => before ?? t('notText') },
  { id: 'after', label: t('wouldRead'), width: '1fr', value: ({ after }) => after ?? t('notText') },
  {
    id: 'outcome',
    label: t('outcome'),
    width: '150px',
    value: (row) => t(row.publishes ? 'willPublish' : 'configStays'),
  },
]);

const apply = useAction(
  async () => {
    if (!preview.data) return;
    const { undo } = await api.links.setEncoding.mutate({ plan: preview.data.plan }).catch(async (error: unknown) => {
      await preview.reload();
      throw error;
    });
    toast(t('encodingSet', { count: picked.value.length, encoding: props.encoding }), {
      tone: 'ok',
      undo: () => api.configs.undo.mutate({ undo }),
    });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('encodingTitle', { encoding })"
    :width="880"
    :action="t('readAnew', { count: picked.length })"
    :disabled="!isCurrent || picked.length === 0"
    :busy="apply.busy"
    :error="apply.error"
    @update:open="emit('close')"
    @submit="apply.run()"
  >
    <UiLive v-slot="{ data }" :of="preview">
      <p class="muted">{{ t(data.rows.length > 0 ? 'encodingHint' : 'encodingChangesNothing') }}</p>
      <UiDialogPane v-if="data.rows.length > 0" height="260px">
        <UiTable :rows="data.rows" :columns="columns" :row-key="({ path }) => path" :label="t('files')">
          <template #file="{ row }">
            <UiCheckbox
              :model-value="picked.includes(row.path)"
              :disabled="row.after === undefined"
              @update:model-value="pick(row.path, $event)"
            >
              <span class="mono truncate">{{ row.path }}</span>
            </UiCheckbox>
          </template>
        </UiTable>
      </UiDialogPane>
    </UiLive>
  </UiDialog>
</template>
