<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { api, describeMessage, useLive, type Inputs, type Outputs } from '../api/index.ts';
import { UiBadge, UiButton, UiLive } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { noteText } from './labels.ts';
import { t } from './messages.ts';

type App = Outputs['explain']['repository']['apps'][number];

const props = defineProps<{ request: Inputs['explain']['repository'] }>();
defineEmits<{ choose: [app: App] }>();
const report = useLive(['configs', 'files'], (input) => api.explain.repository.query(input), {
  args: () => props.request,
  keepPrevious: true,
});
useEventListener('focus', () => void report.reload());

const tones = {
  ok: 'ok',
  problem: 'danger',
  unknown: 'warn',
  found: 'ok',
  missing: 'danger',
  broken: 'danger',
} as const;
const profileOf = ({ profiles, chosen }: App): string =>
  [profiles.join(', '), ...chosen.buildProfiles.map((id) => `-P${id}`)].join(' ').trim();
const placeholdersOf = ({ unresolved }: App): string =>
  [...new Set(unresolved.map(({ placeholder }) => placeholder))].join(', ');
const remarksOf = ({ notes }: App): string[] =>
  notes
    .filter(
      ({ level, code }) =>
        level === 'error' || code === 'configs-unknown' || (code === 'no-effect' && level === 'warning'),
    )
    .map(noteText);
</script>

<template>
  <UiLive v-slot="{ data }" :of="report">
    <div class="pane scroll" tabindex="0" role="group" :aria-label="t('apps')">
      <table>
        <thead class="muted small">
          <tr>
            <th scope="col">{{ t('app') }}</th>
            <th scope="col">{{ t('profile') }}</th>
            <th scope="col">{{ t('result') }}</th>
            <th scope="col">{{ t('namespace') }}</th>
            <th scope="col">{{ t('asksFor') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="app in data.apps" :key="app.module + JSON.stringify(app.chosen)">
            <th scope="row">
              <UiButton small variant="ghost" :title="app.folder" @click="$emit('choose', app)">{{
                app.module.split('/').at(-1)
              }}</UiButton>
            </th>
            <td class="mono">{{ profileOf(app) || '–' }}</td>
            <td>
              <UiBadge :tone="tones[app.verdict]">{{ t(`verdict.${app.verdict}`) }}</UiBadge>
            </td>
            <td class="mono">{{ app.server?.namespace ?? '–' }}</td>
            <td class="asked">
              <p
                v-for="config in app.configs"
                :key="`${config.namespace}/${config.group}/${config.dataId}`"
                class="row"
              >
                <RouterLink
                  v-if="config.near ?? (config.state === 'found' || config.state === 'broken')"
                  class="mono"
                  :to="configLocation(config.near ?? config)"
                  >{{ config.dataId }}</RouterLink
                >
                <span v-else class="mono">{{ config.dataId }}</span>
                <span class="muted small">{{ config.group }}</span>
                <span v-if="config.state === 'missing' && !config.required && !config.near" class="muted small">{{
                  t('optionalMissing')
                }}</span>
                <UiBadge v-else-if="config.state !== 'found'" :tone="tones[config.state]">{{
                  t(`state.${config.state}`)
                }}</UiBadge>
                <span v-if="config.reason" class="small">{{ describeMessage(config.reason) }}</span>
              </p>
              <p v-if="app.unresolved.length > 0" class="small">
                {{ t('unresolvedNames', { names: placeholdersOf(app) }) }}
              </p>
              <p v-for="text in remarksOf(app)" :key="text" class="small">{{ text }}</p>
              <p v-if="app.verdict === 'ok' && app.configs.length === 0" class="muted small">{{ t('asksNothing') }}</p>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </UiLive>
</template>

<style scoped>
table {
  border-collapse: collapse;
}
th,
td {
  padding: 6px 12px;
  border-bottom: 1px solid var(--border);
  text-align: start;
  vertical-align: baseline;
  white-space: nowrap;
}
thead th {
  position: sticky;
  top: 0;
  background: var(--bg-subtle);
}
.asked {
  width: 100%;
  white-space: normal;
  overflow-wrap: anywhere;
}
.asked .row {
  flex-wrap: wrap;
  row-gap: 0;
  align-items: baseline;
}
</style>
