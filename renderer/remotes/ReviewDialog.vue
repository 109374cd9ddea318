<script setup lang="ts">
import { isRoutine, type Difference, type Direction } from '../../server/model/remote-changes.ts';
import type { Remote } from '../../server/tools/remotes/index.ts';
import { UiDialog, UiDialogPane, UiNotice } from '../kit/index.ts';
import DifferenceTable from './DifferenceTable.vue';
import { t } from './messages.ts';
import type { Previews } from './previews.ts';

const props = defineProps<{
  remote: Remote;
  previews: Previews;
  rows: readonly Difference[];
  direction: Direction;
  compareAndSet: boolean;
}>();
const emit = defineEmits<{ close: []; confirm: [] }>();
const riskyRows = props.rows.filter((row) => !isRoutine(row, props.direction));
const risky = riskyRows.length;
// What is overwritten or deleted is held to its state of now, whether or not its row is opened.
for (const row of riskyRows) void props.previews.of(row);
</script>

<template>
  <UiDialog
    open
    :width="920"
    :title="t(`${direction}Title`, { name: remote.name })"
    :action="t(`${direction}Count`, { count: rows.length })"
    :danger="risky > 0"
    @update:open="emit('close')"
    @submit="emit('confirm')"
  >
    <p class="muted">{{ t(`${direction}Hint`, { address: remote.address }) }}</p>
    <UiNotice v-if="risky > 0" tone="warn">{{ t('risky', { count: risky }) }}</UiNotice>
    <UiNotice v-if="direction === 'push' && !compareAndSet" tone="warn">{{ t('noCas') }}</UiNotice>
    <UiDialogPane height="46vh"
      ><DifferenceTable :previews="previews" :rows="rows" :direction="direction"
    /></UiDialogPane>
  </UiDialog>
</template>
