import { ConfdeskError } from '../../errors.ts';
import type { ImportItem, ImportPlan } from '../../formats/transfer.ts';
import type { Configs } from '../configs/configs.ts';
import type { ConfigEditor } from '../configs/editor.ts';
import type { Author, StoredConfig } from '../configs/model.ts';
import { planImport, writesOf, type ImportRules, type Target, type TargetOf } from './plan.ts';

export interface ImportOptions extends ImportRules {
  /** That of the preview which the user agreed to. */
  readonly fingerprint?: string;
}

function targetOf(config: StoredConfig | undefined): Target | undefined {
  if (!config?.formal) return undefined;
  const { md5, encryptedDataKey } = config.formal;
  return { md5, encryptedDataKey, details: config.details };
}

export function previewImport(configs: Configs, items: readonly ImportItem[], rules: ImportRules): ImportPlan {
  return planImport(items, (key) => targetOf(configs.get(key)), rules);
}

/** Saves the whole plan as one write. A blocked plan is returned with nothing written. */
export function applyImport(
  configs: Configs,
  items: readonly ImportItem[],
  options: ImportOptions,
  author: Author,
): Promise<ImportPlan> {
  return configs.edit(author, (editor) => importWithin(editor, items, options));
}

/** For an import that must be saved together with other changes. */
export function importWithin(editor: ConfigEditor, items: readonly ImportItem[], options: ImportOptions): ImportPlan {
  const held: TargetOf = (key) => targetOf(editor.get(key));
  const plan = planImport(items, held, options);
  if (options.fingerprint !== undefined && options.fingerprint !== plan.fingerprint) {
    throw new ConfdeskError('conflict', 'Configs changed after the preview, so nothing was imported. Look again.');
  }
  for (const config of writesOf(items, plan, held)) editor.publish(config);
  return plan;
}
