<script setup lang="ts" generic="Value extends string">
import { useId } from 'vue';
import { stepIndex } from './step-index.ts';
import type { Choice } from './types.ts';

/** The default slot is the selected tab's panel; `actions` sits at the end of the strip. */
const props = defineProps<{ tabs: readonly Choice<Value>[]; label: string }>();
const model = defineModel<Value>({ required: true });
const id = useId();

function move(event: KeyboardEvent, from: number): void {
  const index = stepIndex(event.key, from, props.tabs.length, 'x') ?? -1;
  const tab = props.tabs[index];
  if (!tab) return;
  event.preventDefault();
  model.value = tab.value;
  document.getElementById(`${id}-${tab.value}`)?.focus();
}
</script>

<template>
  <div :class="{ pane: $slots.default }">
    <div class="strip row">
      <div role="tablist" class="grow" :aria-label="label">
        <button
          v-for="(tab, index) in tabs"
          :id="`${id}-${tab.value}`"
          :key="tab.value"
          type="button"
          role="tab"
          :aria-selected="tab.value === model"
          :tabindex="tab.value === model ? 0 : -1"
          @click="model = tab.value"
          @keydown="move($event, index)"
        >
          {{ tab.label }}
          <span v-if="tab.count !== undefined" class="muted small numeric">{{ tab.count }}</span>
        </button>
      </div>
      <slot name="actions" />
    </div>
    <div v-if="$slots.default" role="tabpanel" class="pane" :aria-labelledby="`${id}-${model}`"><slot /></div>
  </div>
</template>

<style scoped>
.strip {
  flex: none;
  padding: 0 6px;
  box-shadow: inset 0 -1px var(--border);
}
[role='tablist'] {
  display: flex;
  overflow-x: auto;
  scrollbar-width: none;
}
[role='tab'] {
  position: relative;
  height: var(--tab-height, 36px);
  padding: 0 8px;
  outline-offset: -4px;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
  white-space: nowrap;
}
[role='tab']:hover,
[aria-selected='true'] {
  color: var(--text);
}
[aria-selected='true']::after {
  position: absolute;
  inset: auto 8px 0;
  height: 2px;
  background: var(--accent);
  content: '';
}
</style>
