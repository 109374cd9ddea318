import { defineStore } from 'pinia';
import { computed } from 'vue';
import { api } from './client.ts';
import { useLive } from './live.ts';

/** What any page may need to know about the server. */
export const useServer = defineStore('server', () => {
  const status = useLive(['ports', 'storage'], () => api.system.status.query());
  /** What an app on this machine is given as the Nacos address. */
  const address = computed(() => status.data?.address ?? '');
  /** `offline` means that Confdesk itself does not answer; the others are states of its protocol ports. */
  const state = computed(() => (status.state === 'stopped' ? 'offline' : status.data?.nacos.state));
  return { status, address, state };
});
