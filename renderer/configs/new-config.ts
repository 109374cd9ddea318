import { useSessionStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import type { ConfigType } from '../../server/model/config-type.ts';

interface Form {
  namespace: string;
  /** Until it is typed, the group is the open config's and the type follows the data ID. */
  group?: string;
  type?: ConfigType;
  dataId: string;
  description: string;
  content: string;
}

const blank = (): Form => ({ namespace: '', dataId: '', description: '', content: '' });

/** What was typed into New config. It outlasts the dialog and a reload, until the config is created. */
export const useNewConfig = defineStore('new-config', () => {
  // A text past the browser's quota still lasts in memory, and the dialog asks before a reload.
  const typed = useSessionStorage('confdesk.configs.new', blank(), { onError: () => undefined });
  return { typed, clear: () => void (typed.value = blank()) };
});
