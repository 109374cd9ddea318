import type { Component } from 'vue';

export type Tone = 'neutral' | 'accent' | 'ok' | 'warn' | 'danger';

export interface Choice<Value> {
  value: Value;
  label: string;
  /** Shown by tabs only. */
  count?: number;
}

export interface MenuItem {
  label: string;
  icon?: Component;
  danger?: boolean;
  disabled?: boolean;
  run: () => unknown;
}

export interface Column<Row> {
  /** Also the name of the slot that draws this column's cells. */
  id: string;
  label: string;
  /** A CSS grid track, such as `120px` or `2fr`. */
  width?: string;
  align?: 'end';
  mono?: boolean;
  /** The cell's text when there is no slot. A column that has it can be sorted. */
  value?: (row: Row) => string | number;
}
