import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { ChangeRequest } from './types.ts';

export type Pending =
  | { kind: 'confirm'; title: string; action: string; request: ChangeRequest }
  /** `from` is the file to start with instead of the server's value. */
  | { kind: 'override'; key: ConfigKey; placeId?: string; from?: string }
  | { kind: 'edit'; key: ConfigKey; path: string };

/** The change whose preview is open. Any page can start one. */
export const usePendingChange = defineStore('fileChange', () => {
  const pending = shallowRef<Pending>();
  function confirm(title: string, action: string, request: ChangeRequest): void {
    pending.value = { kind: 'confirm', title, action, request };
  }
  return { pending, confirm };
});
