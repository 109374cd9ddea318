import { defineStore } from 'pinia';
import { ref } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive, type Live, type Outputs } from '../api/index.ts';
import { t } from './messages.ts';

export type Version = Outputs['history']['list']['versions'][number];

const PAGE = 200;

/** Shared, so that the diff offers every version that the panel lists. */
export const useHistoryDepth = defineStore('history-depth', () => {
  const limit = ref(PAGE);
  return { limit, deepen: () => void (limit.value += PAGE) };
});

export function useVersions(key: ConfigKey): Live<Outputs['history']['list']> {
  const depth = useHistoryDepth();
  return useLive(['configs'], (limit) => api.history.list.query({ ...key, limit }), {
    args: () => depth.limit,
    keepPrevious: true,
  });
}

export function describeAction({ action, gray, restoredFrom }: Version): string {
  if (restoredFrom !== undefined)
    return t(gray === undefined ? 'restoredFrom' : 'grayRestoredFrom', { ordinal: String(restoredFrom), name: gray });
  return gray === undefined ? t(action) : t(action === 'delete' ? 'grayEnded' : 'grayPublished', { name: gray });
}
