/** Erasing the history of many configs at once, which is how room is made in a full database. */
import { keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor, exists, liveReleases, type StoredConfig } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Medium, Step } from '../plans/plan.ts';
import type { Plans } from '../plans/plans.ts';
import type { Configs } from './configs.ts';

/** A field that is left out matches every config. */
export interface ErasureSelection extends Partial<ConfigKey> {
  readonly onlyDeleted?: boolean;
}

export interface ErasureRow extends ConfigKey {
  /** How many versions go. Those being served stay. */
  readonly versions: number;
  readonly deleted: boolean;
}

/**
 * Holds the plan for `Plans.confirm`, which is refused if one of these configs has a newer version by then.
 * `onErased` is called once the erasure is saved.
 */
export async function previewErasure(
  { configs, plans }: { configs: Configs; plans: Plans },
  selection: ErasureSelection,
  onErased: (config: StoredConfig) => void,
): Promise<{ id: string; configs: ErasureRow[] }> {
  const rows: ErasureRow[] = [];
  const plan: Step<StoredConfig, number>[] = [];
  const selected: StoredConfig[] = [];
  await inSlices(configs.all(), (config) => isSelected(config, selection) && selected.push(config));
  await configs.loadHistory(selected);
  await inSlices(selected, (config) => {
    const versions = configs.historyLength(config) - liveReleases(config).length + (config.deletedDraft ? 1 : 0);
    if (versions <= 0) return;
    rows.push({ ...keyOf(config), versions, deleted: !exists(config) });
    plan.push({ target: config, seen: config.version, wanted: undefined });
  });
  const history: Medium<StoredConfig, number> = {
    kind: 'history',
    atomic: true,
    name: sayKey,
    fingerprint: String,
    async open(use) {
      const result = await configs.editInSlices(consoleAuthor, (editor) =>
        use({
          read: (key) => editor.get(key)?.version,
          write({ target }) {
            editor.forgetHistory(target);
            return undefined;
          },
        }),
      );
      // An undo would put erased text back.
      plans.forget('configs');
      for (const { target } of plan) onErased(target);
      return result;
    },
  };
  return { id: plans.hold(history, plan), configs: rows };
}

function isSelected(config: StoredConfig, { onlyDeleted, ...key }: ErasureSelection): boolean {
  const fields = ['namespace', 'group', 'dataId'] as const;
  return fields.every((field) => (key[field] ?? config[field]) === config[field]) && !(onlyDeleted && exists(config));
}
