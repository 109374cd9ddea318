<script setup lang="ts">
import { Trash2 } from 'lucide-vue-next';
import { computed } from 'vue';
import { api, type Inputs } from '../api/index.ts';
import { announce } from '../editing/undo.ts';
import { UiBadge, UiButton, UiIconButton, UiSwitch, UiTable, useAction, type Column } from '../kit/index.ts';
import { shownValue } from '../masking/mode.ts';
import type { Detail } from './following.ts';
import { t } from './messages.ts';

type Row = Detail['rows'][number];

const rowHeight = 32;
const maxShownRows = 6;

const props = defineProps<{ config: Detail }>();
const nameOf = ({ key, profile }: Row): string =>
  key === undefined ? t('wholeText') : key + (profile && ` (${profile})`);
const columns = computed<Column<Row>[]>(() => [
  { id: 'on', label: t('on'), width: '56px' },
  { id: 'key', label: t('myOverride'), width: '1fr', mono: true, value: nameOf },
  { id: 'mine', label: t('mine'), width: '1.4fr', mono: true },
  { id: 'theirs', label: t('theirs'), width: '1.4fr', mono: true },
  { id: 'actions', label: t('state'), width: '236px', align: 'end' },
]);

const only = ({ id }: Row): Inputs['follow']['clear'] => ({
  selections: [{ key: props.config.key, seen: props.config.seen, ids: [id] }],
});
const turn = useAction((row: Row, on: boolean) => api.follow.turn.mutate({ ...only(row), on }));
const keep = useAction(async (row: Row) =>
  announce(t('kept', { key: nameOf(row) }), await api.follow.keep.mutate(only(row))),
);
const clear = useAction(async (row: Row) =>
  announce(t('cleared', { key: nameOf(row) }), await api.follow.clear.mutate(only(row))),
);
</script>

<template>
  <div
    class="overrides pane"
    :style="{ height: `${(Math.min(config.rows.length, maxShownRows) + 1) * rowHeight + 2}px` }"
  >
    <UiTable
      :rows="config.rows"
      :columns="columns"
      :row-key="(row) => row.id"
      :row-height="rowHeight"
      :label="t('myOverride')"
    >
      <template #on="{ row }">
        <UiSwitch :model-value="row.on" :label="nameOf(row)" @update:model-value="turn.run(row, $event)" />
      </template>
      <template #mine="{ row }">
        <span v-if="row.mine === null" class="muted">{{ t('removed') }}</span>
        <span v-else class="truncate" :title="shownValue(row.key ?? '', row.mine)">{{
          shownValue(row.key ?? '', row.mine)
        }}</span>
      </template>
      <template #theirs="{ row }">
        <span v-if="typeof row.theirs === 'string'" class="truncate" :title="shownValue(row.key ?? '', row.theirs)">{{
          shownValue(row.key ?? '', row.theirs)
        }}</span>
        <span v-else-if="row.key !== undefined" class="muted">{{
          t(row.theirs === null ? 'notThere' : 'origin.unknown')
        }}</span>
      </template>
      <template #actions="{ row }">
        <div class="row">
          <template v-if="row.teamChanged">
            <UiBadge tone="warn">{{ t('teamChanged') }}</UiBadge>
            <UiButton small @click="keep.run(row)">{{ t('keepMine') }}</UiButton>
          </template>
          <UiIconButton small :icon="Trash2" :label="t('clear', { key: nameOf(row) })" @click="clear.run(row)" />
        </div>
      </template>
    </UiTable>
  </div>
</template>

<style scoped>
.overrides {
  flex: none;
  border-bottom: 1px solid var(--border);
}
</style>
