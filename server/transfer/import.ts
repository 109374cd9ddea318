import type { Configs } from '../core/configs/configs.ts';
import type { Author, StoredConfig } from '../model/config.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import type { ImportItem, ImportPlan } from '../model/transfer.ts';
import { inSlices } from '../runtime/slices.ts';
import { planImport, type ImportRules, type ExistingConfig } from './plan.ts';

export interface ImportOptions extends ImportRules {
  /** That of the preview which the user agreed to. */
  readonly fingerprint?: string;
}

function existingOf(config: StoredConfig | undefined): ExistingConfig | undefined {
  if (!config?.formal) return undefined;
  const { md5, encryptedDataKey } = config.formal;
  return { md5, encryptedDataKey, details: config.details };
}

export async function previewImport(
  configs: Configs,
  items: readonly ImportItem[],
  rules: ImportRules,
): Promise<ImportPlan> {
  return (await planImport(items, (key) => existingOf(configs.get(key)), rules)).plan;
}

/** Saves the whole plan as one write. A blocked plan is returned with nothing written. */
export function applyImport(
  configs: Configs,
  items: readonly ImportItem[],
  options: ImportOptions,
  author: Author,
): Promise<ImportPlan> {
  return configs.editInSlices(author, async (editor) => {
    const { plan, writes } = await planImport(items, (key) => existingOf(editor.get(key)), options);
    if (options.fingerprint !== undefined && options.fingerprint !== plan.fingerprint) {
      throw new ConfdeskError('conflict', say('transfer.changed-after-preview'));
    }
    await inSlices(writes, (config) => editor.publish(config));
    return plan;
  });
}
