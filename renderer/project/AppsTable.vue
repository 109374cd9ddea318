<script setup lang="ts">
import { computed } from 'vue';
import type { Message } from '../../server/model/messages/message.ts';
import type { AppConfig, AppStanding } from '../../server/tools/setup/model.ts';
import { describeMessage } from '../api/failure.ts';
import { UiBadge, UiTable, type Column, type Tone } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ apps: readonly AppStanding[] }>();

type State = AppConfig['state'] | 'optional' | 'fails' | 'none';
const tones: Record<State, Tone> = {
  found: 'ok',
  missing: 'danger',
  broken: 'danger',
  conflict: 'danger',
  fails: 'danger',
  unknown: 'warn',
  optional: 'warn',
  none: 'neutral',
};
interface Row {
  id: string;
  app: string;
  state: State;
  config?: AppConfig;
  why: string;
}

const words = (message: Message | undefined): string => (message ? describeMessage(message) : '');

function rowsOf({ module, profiles, configs, remark, verdict }: AppStanding): Row[] {
  const own: Omit<Row, 'id' | 'app'>[] = configs.map((config) => ({
    state: config.state === 'missing' && !config.required ? 'optional' : config.state,
    config,
    why: words(config.reason),
  }));
  if (remark) own.unshift({ state: verdict === 'unknown' ? 'unknown' : 'fails', why: words(remark) });
  if (own.length === 0) own.push({ state: 'none', why: '' });
  const app = profiles.length > 0 ? `${module} (${profiles.join(', ')})` : module;
  return own.map((row, index) => ({ ...row, app, id: `${index} ${module}` }));
}

const verdicts = ['problem', 'unknown', 'ok'] as const;
const appsThatAre = (wanted: AppStanding['verdict']): AppStanding[] =>
  props.apps.filter(({ verdict }) => verdict === wanted);
const rows = computed(() => verdicts.flatMap(appsThatAre).flatMap(rowsOf));
const summary = computed(() =>
  verdicts
    .filter((verdict) => appsThatAre(verdict).length > 0)
    .map((verdict) => t(`verdict.${verdict}`, { count: appsThatAre(verdict).length }))
    .join(' · '),
);
const columns = computed((): Column<Row>[] => [
  { id: 'app', label: t('appColumn'), width: '1.3fr', mono: true, value: (row) => row.app },
  { id: 'state', label: t('stateColumn'), width: '140px', value: (row) => row.state },
  { id: 'dataId', label: t('dataId'), width: '1.1fr', mono: true, value: (row) => row.config?.dataId ?? '' },
  { id: 'namespace', label: t('namespace'), width: '100px', mono: true, value: (row) => row.config?.namespace ?? '' },
  { id: 'group', label: t('group'), width: '124px', mono: true, value: (row) => row.config?.group ?? '' },
]);
</script>

<template>
  <p v-if="apps.length === 0" class="muted">{{ t('noApps') }}</p>
  <template v-else>
    <div class="table card pane" :style="{ flex: 'none', height: `${Math.min(rows.length, 8.5) * 32 + 32}px` }">
      <UiTable
        :rows="rows"
        :columns="columns"
        :row-key="(row) => row.id"
        :row-height="32"
        :label="t('apps', { count: apps.length })"
      >
        <template #state="{ row }"
          ><UiBadge :tone="tones[row.state]">{{ t(`state.${row.state}`) }}</UiBadge></template
        >
      </UiTable>
    </div>
    <p class="small muted" role="status">{{ summary }}</p>
    <p v-for="row in rows.filter(({ why }) => why)" :key="row.id" class="small">
      <span class="mono">{{ row.config ? `${row.app}, ${row.config.dataId}` : row.app }}:</span> {{ row.why }}
    </p>
  </template>
</template>
