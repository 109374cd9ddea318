import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import type { EditorMemory } from '../kit/editor/memory.ts';

const MAX_TABS = 20;

export interface Tab {
  key: ConfigKey;
  /** A tab that was only looked at gives way to the next, so that browsing leaves no trail. */
  kept: boolean;
}

export const useTabs = defineStore('config-tabs', () => {
  const tabs = useLocalStorage<Tab[]>('confdesk.configs.tabs', [], { listenToStorageChanges: false });
  const memories = new Map<string, EditorMemory>();
  const indexOf = (key: ConfigKey): number => tabs.value.findIndex((tab) => keyId(tab.key) === keyId(key));

  function open(key: ConfigKey, keep = false): void {
    const tab = tabs.value[indexOf(key)];
    if (tab) return void (tab.kept ||= keep);
    const givesWay = tabs.value.find(({ kept }) => !kept) ?? tabs.value.at(-MAX_TABS);
    if (givesWay) close(givesWay.key);
    tabs.value.push({ key, kept: keep });
  }

  /** Returns the tab that takes its place. */
  function close(key: ConfigKey): ConfigKey | undefined {
    const index = indexOf(key);
    if (index >= 0) tabs.value.splice(index, 1);
    memories.delete(keyId(key));
    return (tabs.value[index] ?? tabs.value.at(-1))?.key;
  }

  function memoryOf(key: ConfigKey): EditorMemory {
    const memory = memories.get(keyId(key)) ?? {};
    memories.set(keyId(key), memory);
    return memory;
  }
  return { tabs, open, close, memoryOf };
});
