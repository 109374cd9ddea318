import { defineStore } from 'pinia';
import { api, useLive } from '../api/index.ts';
import { toast, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

export const useSharing = defineStore('sharing', () => {
  const status = useLive(['sharing', 'ports'], () => api.sharing.status.query());
  const trust = useLive(['sharing', 'ports'], () => api.sharing.trust.query());
  const stop = useAction(async () => {
    await api.sharing.stop.mutate();
    toast(t('ended'));
  });
  return { status, trust, stop };
});
