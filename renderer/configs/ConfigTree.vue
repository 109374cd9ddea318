<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { Check, Minus } from 'lucide-vue-next';
import { computed, onBeforeUnmount, ref, useId, useTemplateRef, watch } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import type { Outputs } from '../api/index.ts';
import { language } from '../i18n/index.ts';
import { stepIndex } from '../kit/step-index.ts';
import { t } from './messages.ts';
import type { Ticks } from './ticks.ts';
import TreeRow from './TreeRow.vue';

type Window = Outputs['configs']['rows'];
type Row = Window['rows'][number];

const OVERSCAN = 10;

/** Unlike UiList, it holds only a window of its rows. `selected` is the `keyId` that the window was asked about. */
const props = defineProps<{ window: Window; selected?: string; needle: string; ticks: Ticks }>();
const emit = defineEmits<{
  open: [key: ConfigKey, line?: number];
  keep: [key: ConfigKey];
  folder: [id: string, open: boolean];
  tickMany: [within: { folder?: string; range?: [number, number] }, ticked: boolean];
}>();
const firstInView = defineModel<number>('firstInView', { required: true });
const id = useId();
const scroller = useTemplateRef<HTMLElement>('scroller');
const { height } = useElementSize(scroller, { width: 0, height: innerHeight });
const rowHeight = computed(() => (props.window.flat ? 44 : 28));
const cursor = ref(0);
let anchor = 0;

const rowAt = (index: number): Row | undefined => props.window.rows[index - props.window.offset];
const visible = computed(() =>
  Array.from(
    { length: Math.ceil(height.value / rowHeight.value) + 2 * OVERSCAN },
    (_, step) => firstInView.value - OVERSCAN + step,
  ).flatMap((index) => {
    const row = rowAt(index);
    return row ? [{ row, index, ticked: tickOf(row) }] : [];
  }),
);

function tickOf(row: Row): boolean | 'mixed' {
  if (row.kind === 'config') return props.ticks.has(row.key);
  const count = props.ticks.inFolder(row.id);
  return count >= row.count || (count > 0 && 'mixed');
}

function followScroll(): void {
  firstInView.value = Math.floor((scroller.value?.scrollTop ?? 0) / rowHeight.value);
}

function moveTo(index: number): void {
  cursor.value = index;
  if (!scroller.value) return;
  const { scrollTop, clientHeight } = scroller.value;
  const top = index * rowHeight.value;
  scroller.value.scrollTop = Math.min(top, Math.max(scrollTop, top + rowHeight.value + 8 - clientHeight));
  followScroll();
}

function activate(row: Row): void {
  if (row.kind === 'folder') emit('folder', row.id, !row.open);
  else
    emit(
      'open',
      row.key,
      row.snippet && ['content', 'draft'].includes(row.snippet.where) ? row.snippet.line : undefined,
    );
}

function tick(row: Row, index: number, range: boolean): void {
  cursor.value = index;
  const ticked = tickOf(row) !== true;
  if (range) emit('tickMany', { range: [Math.min(anchor, index), Math.max(anchor, index)] }, true);
  else if (row.kind === 'folder') emit('tickMany', { folder: row.id }, ticked);
  else props.ticks.set([row.key], ticked);
  anchor = index;
}

function onClick(event: MouseEvent, row: Row, index: number): void {
  if (event.shiftKey || event.ctrlKey || event.metaKey) {
    tick(row, index, event.shiftKey);
  } else {
    cursor.value = anchor = index;
    activate(row);
  }
}

function onKeydown(event: KeyboardEvent): void {
  const row = rowAt(cursor.value);
  const step = stepIndex(event.key, cursor.value, props.window.rowCount);
  if (step !== undefined) moveTo(step);
  else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) emit('tickMany', {}, true);
  else if (event.key === 'Escape') props.ticks.clear();
  else if (row && event.key === 'Enter') activate(row);
  else if (row && event.key === ' ') tick(row, cursor.value, event.shiftKey);
  else if (row?.kind === 'folder' && /^Arrow(Left|Right)$/.test(event.key))
    emit('folder', row.id, event.key === 'ArrowRight');
  else return;
  event.preventDefault();
}

// Rows that come and go around the selection must not pull the view back to it.
watch([() => props.selected, scroller], () => props.window.selectedIndex >= 0 && moveTo(props.window.selectedIndex), {
  flush: 'post',
});
watch([() => props.window.rowCount, rowHeight], followScroll, { flush: 'post' });
onBeforeUnmount(() => (firstInView.value = 0));
defineExpose({ rewind: () => moveTo(0), focus: () => scroller.value?.focus() });
</script>

<template>
  <div
    ref="scroller"
    class="tree scroll"
    :class="{ ticking: ticks.size > 0 }"
    role="tree"
    tabindex="0"
    :aria-label="t('title')"
    :aria-activedescendant="visible.some(({ index }) => index === cursor) ? `${id}-${cursor}` : undefined"
    @scroll.passive="followScroll"
    @keydown="onKeydown"
  >
    <div class="rows" :style="{ height: `${window.rowCount * rowHeight}px` }">
      <div
        v-for="{ row, index, ticked } in visible"
        :id="`${id}-${index}`"
        :key="row.kind === 'folder' ? `/${row.id}` : keyId(row.key)"
        v-memo="[
          JSON.stringify(row),
          index,
          ticked,
          index === cursor,
          index === window.selectedIndex,
          rowHeight,
          needle,
          language,
        ]"
        role="treeitem"
        class="row"
        :class="{ cursor: index === cursor }"
        :style="{ top: `${index * rowHeight}px`, height: `${rowHeight}px`, paddingLeft: `${6 + row.depth * 12}px` }"
        :aria-level="row.depth + 1"
        :aria-expanded="row.kind === 'folder' ? row.open : undefined"
        :aria-selected="index === window.selectedIndex"
        :aria-checked="ticked"
        @click="onClick($event, row, index)"
        @dblclick="row.kind === 'config' && emit('keep', row.key)"
      >
        <TreeRow :row="row" :flat="window.flat" :needle="needle" />
        <span
          class="tick"
          :title="t('tick')"
          aria-hidden="true"
          @click.stop="tick(row, index, $event.shiftKey)"
          @dblclick.stop
        >
          <span><component :is="ticked === 'mixed' ? Minus : Check" v-if="ticked" :size="12" /></span>
        </span>
      </div>
    </div>
  </div>
</template>

<style scoped>
.tree {
  flex: 1;
  padding: 2px 6px 6px;
  outline: 0;
  overflow-anchor: none;
  user-select: none;
}
.rows {
  position: relative;
}
[role='treeitem'] {
  position: absolute;
  inset-inline: 0;
  gap: 6px;
  border-radius: var(--radius);
  cursor: pointer;
}
[role='treeitem']:hover {
  background: var(--bg-hover);
}
[role='treeitem'][aria-selected='true'] {
  background: var(--bg-selected);
}
.tree:focus-visible .cursor {
  box-shadow: inset 0 0 0 1px var(--accent);
}
.tick {
  display: grid;
  flex: none;
  align-self: stretch;
  width: 24px;
  margin-left: -4px;
  opacity: 0;
  place-items: center;
}
.ticking .tick,
[role='treeitem']:hover .tick,
.tree:focus-visible .cursor .tick {
  opacity: 1;
}
.tick span {
  display: grid;
  width: 14px;
  height: 14px;
  border: 1px solid var(--text-muted);
  border-radius: 4px;
  background: var(--bg);
  place-content: center;
}
[role='treeitem']:not([aria-checked='false']) .tick span {
  border-color: var(--accent-solid);
  background: var(--accent-solid);
  color: var(--on-solid);
}
</style>
