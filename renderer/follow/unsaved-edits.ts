import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';

export interface UnsavedEdit {
  /** What apps got when the edit began, and its fingerprint. */
  readonly base: string;
  readonly seen: string;
  readonly text: string;
}

/** By remote and key. They outlast a visit to another config or page. */
export const useUnsavedEdits = defineStore('follow-edits', () => {
  const edits = shallowReactive(new Map<string, UnsavedEdit>());
  useEventListener('beforeunload', (event) => {
    if (edits.size > 0) event.preventDefault();
  });
  return { edits };
});
