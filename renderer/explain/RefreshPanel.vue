<script setup lang="ts">
import { Layers, RefreshCw } from 'lucide-vue-next';
import { storeToRefs } from 'pinia';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import { UiBadge, UiButton, UiEmpty, UiLive, UiNotice } from '../kit/index.ts';
import { shownValue } from '../masking/mode.ts';
import { t } from './messages.ts';
import { useExplainedApp } from './setup.ts';

type RefreshedKey = NonNullable<Outputs['explain']['refresh']>['keys'][number];

const MAX_SHOWN = 200;
const props = defineProps<{ configKey: ConfigKey }>();
const { request, name } = storeToRefs(useExplainedApp());
const preview = useLive(['configs', 'files'], (input) => api.explain.refresh.query(input), {
  args: () => request.value && { app: request.value, key: props.configKey },
});

function effectsOf({ key, secretBehind, before, after, bound }: RefreshedKey): [string, string][] {
  const outcome = (value: string | null, absent: string): string =>
    value === null
      ? absent
      : t(value === before ? 'keeps' : 'gets', { value: JSON.stringify(shownValue(secretBehind ?? key, value)) });
  return [
    ['@Value', outcome(before, t('staysUnset'))],
    ['@RefreshScope', outcome(after, t('usesDefault'))],
    ['@ConfigurationProperties', outcome(bound, t('unbound'))],
  ];
}
</script>

<template>
  <UiEmpty v-if="!request" :icon="Layers" :title="t('noApp')" :hint="t('noAppHint')">
    <UiButton to="/explain">{{ t('choose') }}</UiButton>
  </UiEmpty>
  <UiLive v-else v-slot="{ data }" :of="preview">
    <UiEmpty v-if="!data" :icon="RefreshCw" :title="t('noDraft')" :hint="t('noDraftHint', { name })" />
    <div v-else class="pane scroll" tabindex="0" role="group" :aria-label="t('refresh')">
      <div class="stack padded">
        <p v-if="data.outcome === 'refreshes'" class="muted small" role="status">
          {{ t('outcome.refreshes', { name, count: data.keys.filter(({ reported }) => reported).length }) }}
        </p>
        <UiNotice v-else tone="warn">{{ t(`outcome.${data.outcome}`, { name }) }}</UiNotice>
        <section v-for="row in data.keys.slice(0, MAX_SHOWN)" :key="row.key" class="card" :aria-label="row.key">
          <p class="row">
            <strong class="grow mono">{{ row.key }}</strong>
            <UiBadge :tone="row.reported ? 'accent' : 'neutral'">{{ t(`reported.${row.reported ?? 'no'}`) }}</UiBadge>
          </p>
          <p v-if="row.hiddenBy" class="muted small">{{ t('hiddenBy', { source: row.hiddenBy }) }}</p>
          <dl v-else class="small">
            <div v-for="[annotation, effect] in effectsOf(row)" :key="annotation">
              <dt class="muted">{{ annotation }}</dt>
              <dd>{{ effect }}</dd>
            </div>
          </dl>
        </section>
        <p v-if="data.keys.length > MAX_SHOWN" class="muted small">
          {{ t('more', { count: data.keys.length - MAX_SHOWN }) }}
        </p>
      </div>
    </div>
  </UiLive>
</template>

<style scoped>
.stack {
  --gap: 8px;
}
.card {
  display: grid;
  gap: 4px;
  padding: 8px 10px;
  overflow-wrap: anywhere;
}
dl div {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  column-gap: 12px;
}
</style>
