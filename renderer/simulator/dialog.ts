import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';

export const useSimulateDialog = defineStore('simulate-dialog', () => {
  const open = ref(false);
  const configKey = shallowRef<ConfigKey>();

  function show(key?: ConfigKey): void {
    configKey.value = key;
    open.value = true;
  }
  return { open, configKey, show };
});
