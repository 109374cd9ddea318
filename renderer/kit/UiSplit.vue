<script setup lang="ts">
import { useElementSize, useLocalStorage } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import { t } from './messages.ts';

/** Two panes, `start` and `end`. The `fixed` one is `size` pixels until the user drags it; `id` remembers that. */
const {
  id,
  size = 300,
  min = 180,
  fixed = 'start',
  vertical,
} = defineProps<{ id: string; size?: number; min?: number; fixed?: 'start' | 'end'; vertical?: boolean }>();
const root = useTemplateRef<HTMLElement>('root');
const { width, height } = useElementSize(root);
const chosen = useLocalStorage(`confdesk.split.${id}`, size, { writeDefaults: false });
const max = computed(() => Math.max(min, Math.round((vertical ? height : width).value) - min));
const tracks = computed(() => {
  const pane = `min(${chosen.value}px, 100% - ${min}px)`;
  return fixed === 'start' ? `${pane} 1px minmax(0, 1fr)` : `minmax(0, 1fr) 1px ${pane}`;
});

function resize(pixels: number): void {
  chosen.value = Math.round(Math.max(min, Math.min(max.value, pixels)));
}

function drag(event: PointerEvent): void {
  const handle = event.currentTarget as HTMLElement;
  if (event.type === 'pointerdown') handle.setPointerCapture(event.pointerId);
  if (event.type !== 'pointermove' || !root.value || !handle.hasPointerCapture(event.pointerId)) return;
  const box = root.value.getBoundingClientRect();
  const offset = vertical ? event.clientY - box.top : event.clientX - box.left;
  resize(fixed === 'start' ? offset : (vertical ? box.height : box.width) - offset);
}

const nudge = (pixels: number): void => resize(chosen.value + (fixed === 'start' ? pixels : -pixels));
</script>

<template>
  <div ref="root" class="ui-split" :class="{ vertical, whole: !$slots.end }" :style="{ '--tracks': tracks }">
    <div class="pane"><slot name="start" /></div>
    <template v-if="$slots.end">
      <div
        role="separator"
        tabindex="0"
        :aria-label="t('resize')"
        :aria-orientation="vertical ? 'horizontal' : 'vertical'"
        :aria-valuenow="chosen"
        :aria-valuemin="min"
        :aria-valuemax="max"
        @pointerdown.prevent="drag"
        @pointermove="drag"
        @dblclick="chosen = size"
        @keydown.left.up.prevent="nudge(-16)"
        @keydown.right.down.prevent="nudge(16)"
      />
      <div class="pane"><slot name="end" /></div>
    </template>
  </div>
</template>

<style scoped>
.ui-split {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / var(--tracks);
  min-width: 0;
  min-height: 0;
}
.vertical {
  grid-template: var(--tracks) / minmax(0, 1fr);
}
.whole {
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
[role='separator'] {
  position: relative;
  z-index: 2;
  background: var(--border);
  cursor: col-resize;
  touch-action: none;
}
.vertical > [role='separator'] {
  cursor: row-resize;
}
[role='separator']::after {
  position: absolute;
  inset: 0 -3px;
  content: '';
}
.vertical > [role='separator']::after {
  inset: -3px 0;
}
[role='separator']:hover {
  background: var(--accent);
}
</style>
