import { keyOf, type ConfigKey } from '../../model/config-key.ts';
import { exists, hasRelease } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Core } from '../index.ts';
import type { SeenConfig } from './config-state.ts';

export interface RemovalPreview {
  readonly seen: SeenConfig[];
  /** Those of the keys that have anything to delete. */
  readonly configs: (ConfigKey & { published: boolean; draft: boolean })[];
  readonly listeners: number;
}

/** What deleting these configs would take, and how many clients would be told. */
export async function previewRemoval(core: Core, keys: readonly ConfigKey[]): Promise<RemovalPreview> {
  const seen: SeenConfig[] = [];
  const configs: RemovalPreview['configs'] = [];
  const listeners = new Set<unknown>();
  await inSlices(keys, (key) => {
    seen.push(core.edits.lookAt(key));
    const config = core.configs.get(key);
    if (!config || !exists(config)) return;
    configs.push({ ...keyOf(key), published: hasRelease(config), draft: config.draft !== undefined });
    for (const { client } of core.clients.listenersOf(key)) listeners.add(client);
  });
  return { seen, configs, listeners: listeners.size };
}
