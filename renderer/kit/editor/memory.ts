import type { StateEffect } from '@codemirror/state';

/** Where an editor leaves its cursor, scroll position and undo history for the next one on the same text. */
export interface EditorMemory {
  state?: { doc: string };
  scroll?: StateEffect<unknown>;
}
