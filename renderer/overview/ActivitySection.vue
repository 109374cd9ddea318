<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import { formatNumber, UiLive, UiSection, UiSparkline } from '../kit/index.ts';
import { t } from './messages.ts';
import { ratesOf, SAMPLE_COUNT } from './rates.ts';

const activity = useLive([], () => api.system.activity.query(), { everyMs: 1000 });
const samples = shallowRef<Outputs['system']['activity'][]>([]);
watch(
  () => activity.data,
  (sample) => sample && (samples.value = [...samples.value.slice(-SAMPLE_COUNT), sample]),
);

const counts = ['configs', 'clients', 'watches'] as const;
const meters = computed(() =>
  (['read', 'listen', 'publish'] as const).map((kind) => ({
    kind,
    rates: ratesOf(samples.value.map(({ at, totals }) => ({ at, total: totals[kind] }))),
  })),
);
</script>

<template>
  <UiSection :title="t('activity')" flush>
    <UiLive v-slot="{ data }" :of="activity">
      <dl>
        <div v-for="name in counts" :key="name" class="count">
          <dt class="muted small">{{ t(name) }}</dt>
          <dd class="figure numeric">{{ formatNumber(data[name]) }}</dd>
        </div>
        <div v-for="{ kind, rates } in meters" :key="kind">
          <dt class="muted small">{{ t(kind) }}</dt>
          <dd class="numeric">
            <p class="rate row">
              <span class="figure">{{ formatNumber(rates.at(-1) ?? 0) }}</span>
              <span class="muted small grow">{{ t('perSecond') }}</span>
              <span class="muted small">{{ t('total', { total: formatNumber(data.totals[kind]) }) }}</span>
            </p>
            <UiSparkline :values="rates" />
          </dd>
        </div>
      </dl>
    </UiLive>
  </UiSection>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 1px;
  background: var(--border);
}
dl > div {
  padding: 12px 16px;
  background: var(--bg);
}
.figure {
  font-size: 20px;
  font-weight: 550;
  letter-spacing: -0.01em;
}
.rate {
  align-items: baseline;
  gap: 3px;
}
</style>
