/** Compare-and-set for a zip that one Confdesk sends to another: both sides fingerprint what it would replace. */
import type { Configs } from '../core/configs/configs.ts';
import { fingerprintJson } from '../core/plans/plan.ts';
import { keyId, type ConfigKey } from '../model/config-key.ts';
import type { Author } from '../model/config.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import type { ImportItem, ImportPlan } from '../model/transfer.ts';
import { mapInSlices } from '../runtime/slices.ts';
import { existingIn, publishItems } from './import.ts';
import type { ExistingConfig, ImportRules } from './plan.ts';

/** The sender reads an export, which holds no other details. */
const zippedDetails = ['type', 'description', 'appName', 'tags'] as const;

type HeldAt = (key: ConfigKey) => ExistingConfig | undefined;

/** The order of `keys` does not count. */
export async function fingerprintHeld(keys: readonly ConfigKey[], heldAt: HeldAt): Promise<string> {
  const lines = await mapInSlices(keys, (key) => {
    const held = heldAt(key);
    const state = held && [held.md5, held.encryptedDataKey, ...zippedDetails.map((field) => held.details[field])];
    return JSON.stringify([keyId(key), state?.map((value) => value ?? '')]);
  });
  return fingerprintJson(lines.sort());
}

/** `seen` is the sender's `fingerprintHeld`. A zip holds formal releases only. */
export function importIfUnchanged(
  configs: Configs,
  items: readonly ImportItem[],
  rules: ImportRules,
  author: Author,
  seen: string,
): Promise<ImportPlan> {
  return configs.editInSlices(author, async (editor) => {
    const keys = items.flatMap((item) => ('config' in item ? item.config : []));
    if ((await fingerprintHeld(keys, (key) => existingIn(editor, key))) !== seen) {
      throw new ConfdeskError('conflict', say('remotes.import-overtaken'));
    }
    return publishItems(editor, items, rules);
  });
}
