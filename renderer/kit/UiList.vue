<script setup lang="ts" generic="Row">
import { useTemplateRef } from 'vue';
import { useVirtualRows } from './virtual-rows.ts';

/** A virtual list that fills its pane. Rows hold no buttons; use UiTable for those. */
const {
  rows,
  rowKey,
  rowHeight = 30,
  selected,
} = defineProps<{
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  label: string;
  rowHeight?: number;
  selected?: string;
}>();
const emit = defineEmits<{ select: [row: Row]; activate: [row: Row] }>();
defineSlots<{ default(props: { row: Row; index: number }): unknown }>();
const { visible, bodyStyle, activeId, onKeydown } = useVirtualRows<Row>({
  scroller: useTemplateRef<HTMLElement>('scroller'),
  rows: () => rows,
  rowKey: (row) => rowKey(row),
  rowHeight,
  selected: () => selected,
  select: (row) => emit('select', row),
  activate: (row) => emit('activate', row),
});
</script>

<template>
  <div
    ref="scroller"
    class="ui-list scroll"
    role="listbox"
    tabindex="0"
    :aria-label="label"
    :aria-activedescendant="activeId"
    @keydown="onKeydown"
  >
    <div :style="bodyStyle">
      <div
        v-for="{ row, key, index, attributes } in visible"
        :key="key"
        v-bind="attributes"
        role="option"
        class="row"
        :aria-posinset="index + 1"
        :aria-setsize="rows.length"
      >
        <slot :row="row" :index="index" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.ui-list {
  flex: 1;
  padding: 4px 6px;
  outline-offset: -2px;
}
[role='option'] {
  padding: 0 8px;
  border-radius: var(--radius);
  cursor: pointer;
}
[role='option']:hover {
  background: var(--bg-hover);
}
[role='option'][aria-selected='true'] {
  background: var(--bg-selected);
}
.ui-list[aria-activedescendant] {
  outline: 0;
}
.ui-list:focus-visible [aria-selected='true'] {
  box-shadow: inset 0 0 0 1px var(--accent);
}
</style>
