<script setup lang="ts">
import { computed } from 'vue';
import { describeMessage } from '../api/index.ts';
import { formatClock, formatDuration, useClock } from '../kit/index.ts';
import { t } from './messages.ts';
import type { Detail } from './views.ts';

const props = defineProps<{ client: Detail }>();
const clock = useClock();
const phases = computed(() => {
  const last = props.client.protocol === 'grpc' ? (['connecting', 'retrying'] as const) : (['retrying'] as const);
  return ['starting', 'comparing', 'waiting', 'fetching', 'notifying', ...last] as const;
});
const live = computed(() => props.client.state === 'running' || props.client.state === 'disconnected');
const remainingMs = computed(() => {
  const { at, forMs } = props.client.step;
  return live.value && forMs !== undefined ? Math.min(forMs, Math.max(0, at + forMs - clock.value)) : 0;
});
const explanation = computed(() => {
  const { state, step, protocol } = props.client;
  if (state === 'paused' || state === 'killed') return t(`stateHint.${state}`);
  if (step.error) return describeMessage(step.error);
  return t(step.phase === 'waiting' ? `waitingHint.${protocol}` : `phaseHint.${step.phase}`);
});
</script>

<template>
  <div class="stack">
    <ol class="phases" :class="{ live }">
      <li
        v-for="phase in phases"
        :key="phase"
        :class="{ failing: client.step.error }"
        :aria-current="client.state !== 'killed' && phase === client.step.phase ? 'step' : undefined"
      >
        {{ t(`phase.${phase}`) }}
      </li>
    </ol>
    <p class="row small">
      <span class="grow muted">{{ explanation }}</span>
      <span v-if="remainingMs >= 1000" class="numeric">
        {{ t('remaining', { time: formatDuration(Math.round(remainingMs / 1000) * 1000) }) }}
      </span>
    </p>
    <details class="small">
      <summary class="muted">{{ t('lastSteps') }}</summary>
      <p v-for="(step, index) in client.steps.toReversed()" :key="index" class="step row">
        <span class="mono muted">{{ formatClock(step.at) }}</span>
        <span>{{ t(`phase.${step.phase}`) }}</span>
        <span class="grow truncate muted" :title="step.error && describeMessage(step.error)">{{
          step.error ? describeMessage(step.error) : step.dataId
        }}</span>
      </p>
    </details>
  </div>
</template>

<style scoped>
.phases {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  list-style: none;
}
.phases li {
  flex: 1 1 auto;
  padding: 3px 6px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  color: var(--text-muted);
  font-size: var(--text-sm);
  text-align: center;
}
.phases li[aria-current] {
  border-color: var(--text);
  color: var(--text);
  font-weight: 600;
}
.live li[aria-current] {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--accent);
}
.live li.failing[aria-current] {
  border-color: var(--warn);
  background: var(--warn-soft);
  color: var(--warn);
}
.step {
  padding-top: 4px;
}
</style>
