<script setup lang="ts" generic="Row">
import { ArrowDown, ArrowUp } from 'lucide-vue-next';
import { computed, shallowRef, useTemplateRef } from 'vue';
import type { Column } from './types.ts';
import { useVirtualRows } from './virtual-rows.ts';

/** A virtual table that fills its pane; elsewhere, give it a `max-height`. A slot named after a column draws its cells. */
const {
  rows,
  columns,
  rowKey,
  rowHeight = 30,
  selected,
} = defineProps<{
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  rowKey: (row: Row) => string;
  label: string;
  rowHeight?: number;
  selected?: string;
}>();
const emit = defineEmits<{ select: [row: Row]; activate: [row: Row] }>();
defineSlots<Record<string, (props: { row: Row }) => unknown>>();

const HEADER_HEIGHT = 30;
const collator = new Intl.Collator(undefined, { numeric: true });
const sort = shallowRef<{ id: string; order: 'ascending' | 'descending' }>();
const sorted = computed(() => {
  const value = columns.find(({ id }) => id === sort.value?.id)?.value;
  if (!value) return rows;
  const sign = sort.value?.order === 'ascending' ? 1 : -1;
  return rows.toSorted((rowA, rowB) => {
    const [a, b] = [value(rowA), value(rowB)];
    return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b)));
  });
});
const orderOf = (id: string): 'ascending' | 'descending' | undefined =>
  sort.value?.id === id ? sort.value.order : undefined;

function cycleSort(id: string): void {
  sort.value = orderOf(id) === 'descending' ? undefined : { id, order: orderOf(id) ? 'descending' : 'ascending' };
}

const tracks = computed(() =>
  columns.map(({ width = '1fr' }) => (width.endsWith('fr') ? `minmax(0, ${width})` : width)).join(' '),
);
const { visible, bodyStyle, activeId, onKeydown } = useVirtualRows<Row>({
  scroller: useTemplateRef<HTMLElement>('scroller'),
  rows: () => sorted.value,
  rowKey: (row) => rowKey(row),
  rowHeight,
  headerHeight: HEADER_HEIGHT,
  selected: () => selected,
  select: (row) => emit('select', row),
  activate: (row) => emit('activate', row),
});
</script>

<template>
  <div
    ref="scroller"
    class="ui-table scroll"
    role="grid"
    tabindex="0"
    :aria-label="label"
    :aria-rowcount="rows.length + 1"
    :aria-activedescendant="activeId"
    :style="{ '--tracks': tracks }"
    @keydown="onKeydown"
  >
    <div role="row" class="head" aria-rowindex="1" :style="{ height: `${HEADER_HEIGHT}px` }">
      <div
        v-for="column in columns"
        :key="column.id"
        role="columnheader"
        class="cell"
        :class="column.align"
        :aria-sort="orderOf(column.id)"
      >
        <button v-if="column.value" type="button" class="row" @click="cycleSort(column.id)">
          <span class="truncate">{{ column.label }}</span>
          <component
            :is="sort?.order === 'ascending' ? ArrowUp : ArrowDown"
            v-if="orderOf(column.id)"
            :size="12"
            aria-hidden="true"
          />
        </button>
        <span v-else class="truncate">{{ column.label }}</span>
      </div>
    </div>
    <div role="rowgroup" :style="bodyStyle">
      <div
        v-for="{ row, key, index, attributes } in visible"
        :key="key"
        v-bind="attributes"
        role="row"
        :aria-rowindex="index + 2"
      >
        <div
          v-for="column in columns"
          :key="column.id"
          role="gridcell"
          class="cell"
          :class="[column.align, { mono: column.mono }]"
        >
          <slot :name="column.id" :row="row">
            <span class="truncate" :title="String(column.value?.(row) ?? '')">{{ column.value?.(row) }}</span>
          </slot>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.ui-table {
  flex: 1 1 auto;
  outline-offset: -2px;
}
[role='row'] {
  display: grid;
  grid-template-columns: var(--tracks);
  padding: 0 6px;
  border-bottom: 1px solid var(--border);
}
.head {
  position: sticky;
  z-index: 1;
  top: 0;
  background: var(--bg-subtle);
  color: var(--text-muted);
  font-size: var(--text-sm);
  font-weight: 500;
}
.head button {
  --gap: 4px;
  height: 100%;
}
[aria-selected='false']:hover {
  background: var(--bg-hover);
}
[aria-selected='true'] {
  background: var(--bg-selected);
}
.cell {
  display: flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
  padding: 0 6px;
  overflow: hidden;
  white-space: nowrap;
}
.end {
  justify-content: end;
  font-variant-numeric: tabular-nums;
}
.ui-table[aria-activedescendant] {
  outline: 0;
}
.ui-table:focus-visible [aria-selected='true'] {
  box-shadow: inset 0 0 0 1px var(--accent);
}
</style>
