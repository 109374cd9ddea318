<script setup lang="ts">
import type { Card, Stage } from '../../server/tools/demo/model.ts';
import { t } from './messages.ts';
import { useReplayClock } from './replay.ts';
import ShopFloor from './ShopFloor.vue';
import StageTimeline from './StageTimeline.vue';
import { stepOf, steps } from './story.ts';

/** What the presenter and the viewers both see. It calls no API; the presenter's controls come in by the slots. */
const props = defineProps<{ stage: Stage }>();
defineSlots<{
  next?(): unknown;
  side(): unknown;
  card?(props: { card: Card }): unknown;
  timeline?(): unknown;
}>();
const atMs = useReplayClock(() => props.stage.replay);
</script>

<template>
  <div class="room">
    <div class="stage">
      <header class="caption">
        <ol :aria-label="t('steps')">
          <li
            v-for="(step, index) in steps"
            :key="step"
            :class="{ past: index + 1 < stepOf[stage.beat] }"
            :aria-current="index + 1 === stepOf[stage.beat] ? 'step' : undefined"
          >
            <span class="truncate">{{ index + 1 }} {{ t(`story.${step}`) }}</span>
          </li>
        </ol>
        <div class="words" aria-live="polite">
          <h2>{{ t(`${stage.beat}.title`) }}</h2>
          <p class="muted">{{ t(`${stage.beat}.text`) }}</p>
        </div>
        <slot name="next" />
      </header>
      <div class="side pane"><slot name="side" /></div>
      <ShopFloor class="shops" :stage="stage" :at-ms="atMs">
        <template #card="{ card }"><slot name="card" :card="card" /></template>
      </ShopFloor>
      <StageTimeline class="wide" :stage="stage" :at-ms="atMs">
        <slot name="timeline" />
      </StageTimeline>
    </div>
  </div>
</template>

<style scoped>
.room {
  flex: 1;
  min-height: 0;
  overflow: auto;
  container: stage / size;
}
/* All sizes below are in em, so the stage grows with the screen that it is shown on. */
.stage {
  --editor-font-size: 1em;
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(320px, 30%) minmax(0, 1fr);
  height: 100%;
  font-size: clamp(13px, min(1.35cqw, 2.25cqh), 30px);
}
.caption,
.wide {
  grid-column: 1 / -1;
}
.caption {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 0.45em 2em;
  padding: 0.8em 1.4em 0.7em;
  border-bottom: 1px solid var(--border);
}
ol {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  grid-column: 1 / -1;
  gap: 0.4em;
}
li {
  display: flex;
  padding-top: 0.25em;
  border-top: 0.3em solid var(--border);
  color: var(--text-muted);
  font-size: 0.78em;
  transition: border-color 0.3s;
}
.past {
  border-color: color-mix(in srgb, var(--accent-solid) 45%, var(--bg));
}
[aria-current] {
  border-color: var(--accent-solid);
  color: var(--accent);
  font-weight: 650;
}
h2 {
  font-size: 1.6em;
  font-weight: 650;
  letter-spacing: -0.02em;
  line-height: 1.25;
}
/* Two lines are kept free, so that nothing below jumps between steps. */
.words p {
  min-height: 2.7em;
  max-width: 52em;
  margin-top: 0.15em;
  line-height: 1.35;
}
.side {
  border-right: 1px solid var(--border);
}
@container stage (width < 760px) {
  .stage {
    display: flex;
    flex-direction: column;
    height: auto;
    font-size: 15px;
  }
  .caption {
    grid-template-columns: minmax(0, 1fr);
    padding-inline: 1em;
  }
  li span {
    font-size: 0;
  }
  h2 {
    font-size: 1.35em;
  }
  .side {
    flex: none;
    order: 1;
    border-top: 1px solid var(--border);
    border-right: 0;
  }
}
</style>
