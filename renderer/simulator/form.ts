import { defaultGroup, defaultNamespace, tenantOf } from '../../server/model/config-key.ts';
import type { PlanInput } from '../../server/tools/simulator/plan.ts';

export const presets = ['normal', 'slow-inline', 'slow-executor', 'throwing', 'flaky'] as const;

const snapshotChoices = { auto: undefined, always: true, never: false };

const defaults = {
  count: 1,
  protocol: 'grpc' as 'http' | 'grpc',
  dataIds: '',
  group: defaultGroup,
  namespace: defaultNamespace,
  appName: 'simulated-app',
  preset: 'normal' as (typeof presets)[number],
  listenerDelayMs: 5000,
  name: '',
  ip: '',
  labels: '',
  serverAddr: '',
  endpoint: '',
  username: '',
  password: '',
  register: '',
  port: 8080,
  subscribe: '',
  configLongPollTimeout: 30_000,
  configRetryTime: 2000,
  maxRetry: 3,
  enableRemoteSyncConfig: false,
  namingLoadCacheAtStart: false,
  snapshots: 'auto' as keyof typeof snapshotChoices,
};

export type Form = typeof defaults;

export function newForm(): Form {
  return { ...defaults };
}

const words = (text: string): string[] => text.split(/[\s,，]+/).filter(Boolean);

export function planOf({ dataIds, group, preset, register, port, subscribe, labels, ...form }: Form): PlanInput {
  const namespace = form.namespace.trim();
  const pairs = labels.split(/[,，]/).filter((pair) => pair.trim());
  return {
    ...form,
    snapshots: snapshotChoices[form.snapshots],
    name: form.name.trim() || undefined,
    ip: form.ip.trim() || undefined,
    // An app in the default namespace sets none.
    namespace: tenantOf(namespace),
    keys: words(dataIds).map((dataId) => ({ dataId, group })),
    labels: Object.fromEntries(pairs.map((pair) => [pair.replace(/=.*/, ''), pair.replace(/^[^=]*=?/, '')])),
    register: register.trim() ? { name: register, group, port } : undefined,
    subscribe: words(subscribe).map((name) => ({ name, group })),
    listener: preset === 'flaky' ? 'normal' : preset,
    flaky: preset === 'flaky' ? {} : undefined,
  };
}
