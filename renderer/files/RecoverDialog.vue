<script setup lang="ts">
import { ArchiveRestore } from 'lucide-vue-next';
import { computed, reactive, ref } from 'vue';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import {
  toast,
  UiBadge,
  UiCheckbox,
  UiDialog,
  UiDialogPane,
  UiDiff,
  UiEmpty,
  UiLive,
  UiSelect,
  UiTable,
  UiTime,
  useAction,
  type Column,
} from '../kit/index.ts';
import { t } from './messages.ts';

type Row = Outputs['files']['recoverable']['rows'][number];

const emit = defineEmits<{ close: [] }>();
const origin = ref('');
const preview = useLive(['files', 'configs'], (input) => api.files.recoverable.query(input), {
  args: () => ({ origin: origin.value || undefined }),
  keepPrevious: true,
});
const origins = computed(() => [
  { value: '', label: t('anyOrigin') },
  ...(preview.data?.origins ?? []).map((value) => ({ value, label: value })),
]);

/** Only what the server lacks is ticked at first, so that nothing is overwritten unasked. */
const ticks = reactive(new Map<string, boolean>());
/** A tick holds for the two sides that it was given for, and lapses when either changes. */
const tickId = ({ path, md5, fingerprint }: Row): string => `${path} ${md5} ${fingerprint}`;
const isTicked = (row: Row): boolean => row.status !== 'same' && (ticks.get(tickId(row)) ?? row.status === 'new');
const chosen = computed(() => (preview.data?.rows ?? []).filter(isTicked));
const tones = { new: 'ok', same: 'neutral', differs: 'warn', deleted: 'neutral' } as const;
const columns = computed((): Column<Row>[] => [
  { id: 'dataId', label: t('dataId'), width: '2fr', value: ({ dataId }) => dataId },
  { id: 'where', label: t('namespace'), width: '2fr', value: ({ namespace, group }) => `${namespace} / ${group}` },
  { id: 'origin', label: t('origin'), width: '2fr', value: (row) => row.origin },
  { id: 'age', label: t('fetched'), width: '110px', value: ({ modifiedAt }) => modifiedAt },
  { id: 'status', label: t('thisServer'), width: '120px', value: ({ status }) => status },
]);

const selectedPath = ref<string>();
const selected = computed(() => preview.data?.rows.find(({ path }) => path === selectedPath.value));
const texts = useLive(
  [],
  async (row: Row) => {
    const [{ server }, { text }] = await Promise.all([api.files.config.query(row), api.files.text.query(row)]);
    return { before: server?.content ?? '', after: text, language: typeFromExtension(row.dataId) };
  },
  { args: () => selected.value },
);

const recover = useAction(
  async () => {
    const { count, undo } = await api.files.recover.mutate(
      chosen.value.map(({ path, md5, fingerprint }) => ({ path, md5, fingerprint })),
    );
    toast(t('recovered', { count }), { tone: 'ok', undo: () => api.configs.undo.mutate({ undo }) });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('recoverTitle')"
    :width="880"
    :action="t('recoverCount', { count: chosen.length })"
    :busy="recover.busy"
    :disabled="chosen.length === 0"
    :error="recover.error"
    @update:open="emit('close')"
    @submit="recover.run()"
  >
    <UiLive v-slot="{ data }" :of="preview">
      <UiEmpty
        v-if="data.origins.length === 0"
        :icon="ArchiveRestore"
        :title="t('noSnapshots')"
        :hint="t('emptyHint')"
      />
      <template v-else>
        <div class="row">
          <p class="grow muted">{{ t('recoverHint') }}</p>
          <UiSelect
            v-if="data.origins.length > 1"
            v-model="origin"
            class="origin"
            :options="origins"
            :label="t('origin')"
          />
        </div>
        <UiDialogPane height="260px">
          <UiTable
            :rows="data.rows"
            :columns="columns"
            :row-key="({ path }) => path"
            :selected="selectedPath"
            :label="t('recoverTitle')"
            @select="selectedPath = $event.path"
          >
            <template #dataId="{ row }">
              <UiCheckbox
                :model-value="isTicked(row)"
                :disabled="row.status === 'same'"
                @update:model-value="ticks.set(tickId(row), $event)"
              >
                <span class="truncate">{{ row.dataId }}</span>
              </UiCheckbox>
            </template>
            <template #origin="{ row }">
              <span class="truncate">{{ row.origin }}</span>
              <UiBadge v-if="row.rivals > 0" tone="warn" :title="t('rivalsHint')">{{
                t('rivals', { count: row.rivals })
              }}</UiBadge>
            </template>
            <template #age="{ row }"><UiTime :at="row.modifiedAt" /></template>
            <template #status="{ row }"
              ><UiBadge :tone="tones[row.status]">{{ t(`status.${row.status}`) }}</UiBadge></template
            >
          </UiTable>
        </UiDialogPane>
        <UiDialogPane v-if="texts.data" height="160px">
          <UiDiff v-bind="texts.data" :before-label="t('thisServer')" :after-label="t('kind.snapshot')" unified />
        </UiDialogPane>
      </template>
      <p v-if="data.unusable > 0" class="muted small">{{ t('unusable', { count: data.unusable }) }}</p>
    </UiLive>
  </UiDialog>
</template>

<style scoped>
.origin {
  width: 240px;
}
</style>
