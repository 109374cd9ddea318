<script setup lang="ts">
import { PencilLine, Plus, Trash2 } from 'lucide-vue-next';
import { computed, shallowRef } from 'vue';
import { defaultNamespace } from '../../server/model/config-key.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import { useDrafts } from '../editing/drafts.ts';
import { describeRemoval } from '../editing/removal.ts';
import { announce } from '../editing/undo.ts';
import {
  confirmAction,
  formatNumber,
  UiButton,
  UiCopyButton,
  UiDialog,
  UiDialogPane,
  UiIconButton,
  UiLive,
  UiTable,
  useAction,
  type Column,
} from '../kit/index.ts';
import { t } from './messages.ts';
import NamespaceForm from './NamespaceForm.vue';

type Namespace = Outputs['configs']['namespaces'][number];

const emit = defineEmits<{ close: []; show: [id: string] }>();
const drafts = useDrafts();
const namespaces = useLive(['namespaces', 'configs'], () => api.configs.namespaces.query());
const editing = shallowRef<Namespace | 'new'>();
const columns = computed<Column<Namespace>[]>(() => [
  { id: 'name', label: t('name'), width: '3fr', value: ({ name }) => name },
  { id: 'id', label: t('id'), width: '4fr', mono: true, value: ({ id }) => id },
  { id: 'description', label: t('description'), width: '4fr', value: ({ description }) => description },
  { id: 'count', label: t('configs'), width: '84px', align: 'end', value: ({ configCount }) => configCount },
  { id: 'actions', label: t('actions'), width: '84px', align: 'end' },
]);

const remove = useAction(
  async ({ id, name }: Namespace) => {
    await drafts.saveAll();
    const preview = await api.namespaces.previewRemove.query({ id });
    const { message, items } = describeRemoval(preview);
    const count = preview.configs.length;
    const question = {
      title: t('deleteTitle', { name }),
      message: count > 0 ? `${t('deleteWarning', { count })} ${message}` : t('deleteEmpty'),
      items,
    };
    if (!(await confirmAction({ ...question, action: t('delete'), danger: true }))) return;
    announce(t('deleted', { name }), await api.namespaces.remove.mutate({ id, seen: preview.seen }));
    // The toast's Undo cannot be reached behind a dialog.
    emit('show', defaultNamespace);
  },
  { inline: true },
);
</script>

<template>
  <NamespaceForm
    v-if="editing"
    :namespace="editing === 'new' ? undefined : editing"
    @close="editing = undefined"
    @created="emit('show', $event)"
  />
  <UiDialog v-else open :title="t('title')" :width="760" :error="remove.error" @update:open="!editing && emit('close')">
    <div class="row">
      <p class="grow muted">{{ t('hint') }}</p>
      <UiButton :icon="Plus" @click="editing = 'new'">{{ t('new') }}</UiButton>
    </div>
    <UiDialogPane height="280px">
      <UiLive v-slot="{ data }" :of="namespaces">
        <UiTable :rows="data" :columns="columns" :row-key="({ id }) => id" :row-height="36" :label="t('title')">
          <template #name="{ row }"
            ><button type="button" class="name truncate" @click="emit('show', row.id)">{{ row.name }}</button></template
          >
          <template #id="{ row }"
            ><span class="truncate" :title="row.id">{{ row.id }}</span
            ><UiCopyButton :text="row.id"
          /></template>
          <template #count="{ row }">{{ formatNumber(row.configCount) }}</template>
          <template #actions="{ row }">
            <template v-if="row.id !== defaultNamespace">
              <UiIconButton small :icon="PencilLine" :label="t('editTitle', row)" @click="editing = row" />
              <UiIconButton small :icon="Trash2" :label="t('deleteAction', row)" @click="remove.run(row)" />
            </template>
          </template>
        </UiTable>
      </UiLive>
    </UiDialogPane>
  </UiDialog>
</template>

<style scoped>
.name {
  color: var(--accent);
  font-weight: 500;
}
</style>
