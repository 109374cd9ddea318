<script setup lang="ts">
import { Pencil, Plus, Trash2 } from 'lucide-vue-next';
import { ref } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import {
  toast,
  UiBadge,
  UiButton,
  UiCutOff,
  UiIconButton,
  UiInput,
  UiLive,
  UiSection,
  UiStatus,
  useAction,
} from '../kit/index.ts';
import { clientLocation } from '../locations/client.ts';
import { t } from './messages.ts';
import RecordDialog, { type RecordFields } from './RecordDialog.vue';

type Row = Outputs['switches']['records']['rows'][number];

const search = ref('');
const records = useLive(['switches'], (args: { search: string }) => api.switches.records.query(args), {
  args: () => ({ search: search.value }),
  keepPrevious: true,
});
const editing = ref<Partial<RecordFields>>();

const edit = useAction(async ({ dataId, instanceId, group }: Row) => {
  const key = { dataId, instanceId, group };
  editing.value = { ...key, ...(await api.switches.record.query(key)) };
});
const remove = useAction(async ({ dataId, instanceId, group, seen }: Row) => {
  const { undo } = await api.switches.removeRecord.mutate({ dataId, instanceId, group, seen });
  toast(t('recordRemoved', { dataId }), { undo: () => api.configs.undo.mutate({ undo }) });
});
</script>

<template>
  <UiSection :title="t('records')" :hint="t('recordsHint')">
    <div class="row">
      <UiInput v-model="search" class="grow" type="search" :label="t('findRecord')" :placeholder="t('findRecord')" />
      <UiButton :icon="Plus" @click="editing = {}">{{ t('newRecord') }}</UiButton>
    </div>
    <UiLive v-slot="{ data }" :of="records">
      <p v-if="data.rows.length === 0" class="muted">{{ t(data.total === 0 ? 'noRecords' : 'noRecordMatches') }}</p>
      <div v-for="row in data.rows" :key="row.id">
        <div class="row">
          <code class="grow truncate" :title="row.id"
            >{{ row.dataId }}<span class="muted">#@#{{ row.instanceId }}#@#{{ row.group }}</span></code
          >
          <UiBadge v-if="row.version === undefined">{{ t('notSet') }}</UiBadge>
          <span v-else class="muted small numeric version">{{ t('version', { version: row.version }) }}</span>
          <UiIconButton small :icon="Pencil" :label="t('editRecord', { dataId: row.dataId })" @click="edit.run(row)" />
          <UiIconButton
            small
            :icon="Trash2"
            :label="t('removeRecord', { dataId: row.dataId })"
            :disabled="row.version === undefined"
            @click="remove.run(row)"
          />
        </div>
        <div v-if="row.watcherCount > 0" class="row watchers small">
          <span class="muted">{{ t('watchedBy') }}</span>
          <template v-for="({ clientId, nickname, state }, index) in row.watchers" :key="index">
            <RouterLink :to="clientLocation(clientId, 'log')">{{ nickname }}</RouterLink>
            <UiStatus v-if="state !== 'current'" tone="warn">{{ t(`watcher.${state}`) }}</UiStatus>
          </template>
          <span v-if="row.watcherCount > row.watchers.length" class="muted">
            {{ t('moreWatchers', { count: row.watcherCount - row.watchers.length }) }}
          </span>
        </div>
      </div>
      <UiCutOff :shown="data.rows.length" :total="data.matchCount" filterable />
    </UiLive>
    <RecordDialog v-if="editing" :record="editing" @close="editing = undefined" />
  </UiSection>
</template>

<style scoped>
.version {
  white-space: nowrap;
}

.watchers {
  flex-wrap: wrap;
}
</style>
