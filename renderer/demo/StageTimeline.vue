<script setup lang="ts">
import { computed } from 'vue';
import type { Stage } from '../../server/tools/demo/model.ts';
import { formatDuration } from '../i18n/format.ts';
import { segmentsOf, steps } from '../traffic/segments.ts';
import { t } from './messages.ts';
import { cardName } from './story.ts';

/** The latest push, or the one being replayed. */
const props = defineProps<{ stage: Stage; atMs: number | undefined }>();

const push = computed(() => props.stage.replay?.push ?? props.stage.latestPush);
const rows = computed(() =>
  props.stage.cards.map((card) => {
    const lane = push.value?.lanes.find(({ clientId }) => clientId === card.id);
    const segments = push.value && lane ? segmentsOf(push.value.storedMs, lane, props.atMs) : undefined;
    return { card, segments, receivedMs: segments?.find(({ step, done }) => step === 'received' && done)?.toMs };
  }),
);
const share = (ms: number): string => `${(100 * ms) / (push.value?.spanMs || 1)}%`;
</script>

<template>
  <section class="timeline" :aria-label="t('timeline')" tabindex="0">
    <header>
      <h2>{{ push ? t(`push.${push.kind}`, { number: push.number }) : t('timeline') }}</h2>
      <span v-if="atMs !== undefined" class="clock numeric">{{ t('replayAt', { time: formatDuration(atMs) }) }}</span>
      <span v-else-if="!push" class="muted">{{ t('noPush') }}</span>
      <ul class="legend muted">
        <li v-for="step in steps" :key="step"><span class="segment" :class="step" />{{ t(`step.${step}`) }}</li>
      </ul>
      <slot v-if="push" />
    </header>
    <ol>
      <li v-for="{ card, segments, receivedMs } in rows" :key="card.id">
        <span class="truncate">{{ cardName(card) }}</span>
        <span :key="push?.id" class="track">
          <span
            v-for="{ step, fromMs, toMs } in segments"
            :key="step"
            class="segment"
            :class="step"
            :style="{ width: share(toMs - fromMs) }"
            :title="`${t(`step.${step}`)} ${formatDuration(toMs)}`"
          />
          <span v-if="push && !segments" class="note muted">{{ t('notPushed') }}</span>
        </span>
        <strong class="numeric">{{ receivedMs === undefined ? '–' : formatDuration(receivedMs) }}</strong>
      </li>
    </ol>
  </section>
</template>

<style scoped>
.timeline {
  max-height: 10.5em;
  padding: 0.55em 1.4em 0.7em;
  overflow: auto;
  border-top: 1px solid var(--border);
  outline-offset: -2px;
}
header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.2em 0.9em;
  min-height: 2em;
}
.clock {
  color: var(--code-keyword);
  font-weight: 600;
}
.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0 1.1em;
  margin-left: auto;
  font-size: 0.8em;
}
.legend li {
  display: flex;
  align-items: center;
  gap: 0.4em;
}
.legend .segment {
  width: 1.1em;
}
ol li {
  display: grid;
  grid-template-columns: 6.5em 1fr 4.5em;
  align-items: center;
  gap: 0.6em;
  height: 1.55em;
}
strong {
  text-align: end;
}
.track {
  display: flex;
  align-items: center;
  height: 100%;
  overflow: hidden;
  background: linear-gradient(var(--border) 0 0) center / 100% 1px no-repeat;
}
.note {
  padding-right: 0.6em;
  background: var(--bg);
  font-size: 0.85em;
}
/* Each step is taller than the last, so that they can be told apart without colour. */
.segment {
  flex: none;
  border-radius: 0.15em;
}
.stored {
  height: 0.25em;
  background: var(--text-muted);
}
.notified {
  height: 0.5em;
  background: var(--code-keyword);
}
.fetched {
  height: 0.75em;
  background: var(--accent);
}
.received {
  height: 1em;
  background: var(--ok);
}
@container stage (width < 760px) {
  .timeline {
    max-height: none;
    padding-inline: 1em;
  }
  .legend {
    margin-left: 0;
  }
  ol li {
    grid-template-columns: 4.5em 1fr 4em;
  }
}
</style>
