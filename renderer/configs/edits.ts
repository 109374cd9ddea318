import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';
import { desktop } from '../kit/index.ts';

export interface Edit {
  readonly text: string;
  /** The release that the edit started from; empty if there was none. */
  readonly baseMd5: string;
}

/** Unpublished text by `keyId`, kept apart from the stored configs so that no reload overwrites it. */
export const useEdits = defineStore('config-edits', () => {
  const byKey = shallowReactive(new Map<string, Edit>());
  // The desktop window shows no question here; it would just refuse to close.
  if (!desktop) useEventListener('beforeunload', (event) => byKey.size > 0 && event.preventDefault());
  return { byKey };
});
