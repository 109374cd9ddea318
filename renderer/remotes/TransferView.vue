<script setup lang="ts">
import { CircleCheck, CloudDownload, CloudUpload, Search } from 'lucide-vue-next';
import { computed, ref, shallowReactive, shallowRef } from 'vue';
import { keyId } from '../../server/model/config-key.ts';
import { isRoutine, type Difference, type Direction } from '../../server/model/remote-changes.ts';
import type { Comparison, Remote, Transferred } from '../../server/tools/remotes/index.ts';
import { describeMessage } from '../api/failure.ts';
import { api, useLive } from '../api/index.ts';
import {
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
import ReviewDialog from './ReviewDialog.vue';
import { setWritable } from './writable.ts';

const shownFailures = 5;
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
const choiceId = (row: Difference): string => [direction.value, keyId(row), row.localVersion, row.remoteMd5].join('\0');
const isChosen = (row: Difference): boolean => choices.get(choiceId(row)) ?? isRoutine(row, direction.value);
const choose = (row: Difference, on: boolean): void => void choices.set(choiceId(row), on);
const chosen = computed(() => rows.value.filter(isChosen));
const chooseAll = (on: boolean): void =>
  rows.value.forEach((row) => choose(row, on && isRoutine(row, direction.value)));

const { progress, run, cancel } = useJob();
const reviewing = shallowRef<Difference[]>();
const failed = shallowRef<Transferred['failed']>([]);
const allow = useAction(() => setWritable(props.remote, true));
const blocked = computed(() => direction.value === 'push' && !props.remote.writable);
const transfer = useAction(async (items: Difference[]) => {
  const way = direction.value;
  reviewing.value = undefined;
  const started = api.remotes.transfer.mutate({ name: props.remote.name, direction: way, items });
  const outcome = await run(started, (ticket) => api.remotes.transferred.query(ticket));
  failed.value = outcome.failed;
  if (outcome.failed.length > 0) emit('stale');
  if (outcome.done > 0) toast(t(`${way}Done`, { count: outcome.done }), { tone: 'ok' });
  await live.reload();
});

function start(): void {
  if (direction.value === 'pull' && chosen.value.every((row) => isRoutine(row, 'pull')))
    void transfer.run(chosen.value);
  else reviewing.value = chosen.value;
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
    <UiNotice v-if="failed.length > 0" tone="danger" banner :title="t('failed', { count: failed.length })">
      <p v-for="failure in failed.slice(0, shownFailures)" :key="keyId(failure)">
        <code>{{ failure.dataId }}</code>: {{ describeMessage(failure.reason) }}
      </p>
      <template #actions
        ><UiButton small @click="failed = []">{{ t('dismiss') }}</UiButton></template
      >
    </UiNotice>
    <DifferenceTable
      v-if="data.differences.length > 0"
      :name="remote.name"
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
    :rows="reviewing"
    :direction="direction"
    :compare-and-set="comparison.server.compareAndSet"
    @close="reviewing = undefined"
    @confirm="transfer.run(reviewing)"
  />
</template>

<style scoped>
.filter {
  flex: 0 1 220px;
}
</style>
