import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useId, watch, type ComputedRef, type Ref } from 'vue';
import { stepIndex } from './step-index.ts';

interface Options<Row> {
  scroller: Readonly<Ref<HTMLElement | null>>;
  rows: () => readonly Row[];
  rowKey: (row: Row) => string;
  rowHeight: number;
  headerHeight?: number;
  selected: () => string | undefined;
  select: (row: Row) => void;
  activate: (row: Row) => void;
}

interface VisibleRow<Row> {
  row: Row;
  key: string;
  index: number;
  attributes: Record<string, unknown>;
}

interface VirtualRows<Row> {
  visible: ComputedRef<VisibleRow<Row>[]>;
  bodyStyle: ComputedRef<Record<string, string>>;
  /** The element id of the selected row, while it is drawn. */
  activeId: ComputedRef<string | undefined>;
  onKeydown: (event: KeyboardEvent) => void;
}

/** What UiList and UiTable share: only the rows in view are drawn, and the arrow keys move the selection. */
export function useVirtualRows<Row>(options: Options<Row>): VirtualRows<Row> {
  const { scroller, rows, rowKey, rowHeight, headerHeight = 0 } = options;
  const id = useId();
  const virtualizer = useVirtualizer(
    computed(() => ({
      count: rows().length,
      getScrollElement: () => scroller.value,
      estimateSize: () => rowHeight,
      scrollMargin: headerHeight,
      scrollPaddingStart: headerHeight,
      overscan: 8,
    })),
  );
  const selectedIndex = computed(() => {
    const key = options.selected();
    return key === undefined ? -1 : rows().findIndex((row) => rowKey(row) === key);
  });

  const visible = computed(() =>
    virtualizer.value.getVirtualItems().flatMap(({ index }) => {
      const row = rows()[index];
      if (row === undefined) return [];
      const attributes = {
        id: `${id}-${index}`,
        'aria-selected': index === selectedIndex.value,
        style: { position: 'absolute', insetInline: 0, top: `${index * rowHeight}px`, height: `${rowHeight}px` },
        onClick: () => options.select(row),
        onDblclick: () => options.activate(row),
      };
      return [{ row, key: rowKey(row), index, attributes }];
    }),
  );

  // Rows that come and go around the selection must not pull the view back to it.
  watch(
    [options.selected, scroller, () => selectedIndex.value >= 0],
    () => {
      if (selectedIndex.value >= 0) virtualizer.value.scrollToIndex(selectedIndex.value);
    },
    { flush: 'post' },
  );

  function onKeydown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const activates = event.key === 'Enter';
    const row =
      rows()[activates ? selectedIndex.value : (stepIndex(event.key, selectedIndex.value, rows().length) ?? -1)];
    if (row === undefined) return;
    event.preventDefault();
    (activates ? options.activate : options.select)(row);
  }

  return {
    visible,
    bodyStyle: computed(() => ({ position: 'relative', height: `${rows().length * rowHeight}px` })),
    activeId: computed(() =>
      visible.value.some(({ index }) => index === selectedIndex.value) ? `${id}-${selectedIndex.value}` : undefined,
    ),
    onKeydown,
  };
}
