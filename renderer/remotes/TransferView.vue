<script setup lang="ts">
import { CircleCheck, CloudDownload, CloudUpload, Search } from 'lucide-vue-next';
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue';
import { keyId } from '../../server/model/config-key.ts';
import { isRoutine, type Difference, type Direction } from '../../server/model/remote-changes.ts';
import type { Comparison, Remote } from '../../server/tools/remotes/index.ts';
import { api, useLive } from '../api/index.ts';
import {
  confirmAction,
  toast,
  UiButton,
  UiCheckbox,
  UiEmpty,
  UiInput,
  UiLive,
  UiNotice,
  UiSegmented,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import DifferenceTable from './DifferenceTable.vue';
import { useJob } from './job.ts';
import JobBar from './JobBar.vue';
import { t } from './messages.ts';
import { Previews, rowId } from './previews.ts';
import ReviewDialog from './ReviewDialog.vue';
import { setWritable } from './writable.ts';

const props = defineProps<{ remote: Remote; comparison: Comparison }>();
const emit = defineEmits<{ stale: [] }>();
const directionParam = useQueryParam<Direction>('direction', 'pull');
const direction = computed(() => (directionParam.value === 'push' ? 'push' : 'pull'));
const live = useLive(
  ['configs', 'remotes'],
  ({ name, namespaces }) => api.remotes.differences.query({ name, namespaces }),
  {
    args: () => ({ name: props.remote.name, namespaces: props.comparison.compared, at: props.comparison.at }),
    keepPrevious: true,
  },
);
const filter = ref('');
const rows = computed(() => {
  const text = filter.value.trim().toLowerCase();
  return live.data?.differences.filter((row) => keyId(row).toLowerCase().includes(text)) ?? [];
});

/** A tick holds for the versions that it was given to, so a later edit is never overwritten on its strength. */
const choices = shallowReactive(new Map<string, boolean>());
const choiceId = (row: Difference): string => rowId(row, direction.value);
const isChosen = (row: Difference): boolean => choices.get(choiceId(row)) ?? isRoutine(row, direction.value);
const choose = (row: Difference, on: boolean): void => void choices.set(choiceId(row), on);
const chosen = computed(() => rows.value.filter(isChosen));
const chooseAll = (on: boolean): void =>
  rows.value.forEach((row) => choose(row, on && isRoutine(row, direction.value)));

const { progress, run, cancel } = useJob();
const newPreviews = (): Previews => new Previews(props.remote.name, direction.value);
const previews = shallowRef(newPreviews());
watch([direction, () => props.comparison], () => (previews.value = newPreviews()));
const reviewing = shallowRef<{ rows: Difference[]; previews: Previews }>();
const allow = useAction(() => setWritable(props.remote, true));
const blocked = computed(() => direction.value === 'push' && !props.remote.writable);
const transfer = useAction(async (rows: Difference[], shown: Previews) => {
  const { remote } = props;
  const way = shown.direction;
  reviewing.value = undefined;
  const started = shown
    .confirm(rows)
    .then((items) => api.remotes.transfer.mutate({ name: remote.name, direction: way, items, seen: remote }));
  const { done, failed, undo } = await run(started, (ticket) => api.remotes.transferred.query(ticket)).finally(
    () => (previews.value = newPreviews()),
  );
  if (failed.length > 0) emit('stale');
  if (done > 0)
    toast(t(`${way}Done`, { count: done }), { tone: 'ok', undo: undo ? () => takeBack(undo, way, remote) : undefined });
  await live.reload();
});

async function takeBack(undo: string, way: Direction, { name, address }: Remote): Promise<void> {
  const question = { title: t('undoPush', { name }), message: t('undoPushHint', { address }), action: t('takeBack') };
  if (way === 'pull' || (await confirmAction(question))) await api.configs.undo.mutate({ undo });
}

function start(): void {
  if (direction.value === 'pull' && chosen.value.every((row) => isRoutine(row, 'pull')))
    void transfer.run(chosen.value, previews.value);
  else reviewing.value = { rows: chosen.value, previews: newPreviews() };
}
</script>

<template>
  <UiLive v-slot="{ data }" :of="live">
    <JobBar v-if="progress" :progress="progress" @cancel="cancel" />
    <div v-else-if="data.differences.length > 0" class="toolbar">
      <UiCheckbox :model-value="chosen.length > 0" :label="t('tickAll')" @update:model-value="chooseAll" />
      <UiSegmented
        v-model="directionParam"
        :label="t('direction')"
        :options="[
          { value: 'pull', label: t('pull') },
          { value: 'push', label: t('push') },
        ]"
      />
      <UiInput v-model="filter" class="filter" :icon="Search" :label="t('filter')" :placeholder="t('filter')" />
      <span class="grow truncate muted small">{{
        t('summary', { differing: data.differences.length, same: data.same })
      }}</span>
      <UiButton
        variant="primary"
        :icon="direction === 'pull' ? CloudDownload : CloudUpload"
        :busy="transfer.busy"
        :disabled="chosen.length === 0 || blocked"
        @click="start"
      >
        {{ direction === 'pull' ? t('pullCount', { count: chosen.length }) : t('review') }}
      </UiButton>
    </div>
    <UiNotice v-if="blocked" banner>
      {{ t('isReadOnly', { name: remote.name }) }}
      <template #actions
        ><UiButton small @click="allow.run()">{{ t('writable') }}</UiButton></template
      >
    </UiNotice>
    <DifferenceTable
      v-if="data.differences.length > 0"
      :previews="previews"
      :rows="rows"
      :direction="direction"
      :is-chosen="isChosen"
      @choose="choose"
    />
    <UiEmpty v-else tone="ok" :icon="CircleCheck" :title="t('same')" :hint="t('sameHint', { count: data.same })" />
  </UiLive>
  <ReviewDialog
    v-if="reviewing"
    :remote="remote"
    :rows="reviewing.rows"
    :previews="reviewing.previews"
    :direction="direction"
    :compare-and-set="comparison.server.compareAndSet"
    @close="reviewing = undefined"
    @confirm="transfer.run(reviewing.rows, reviewing.previews)"
  />
</template>

<style scoped>
.filter {
  flex: 0 1 220px;
}
</style>
