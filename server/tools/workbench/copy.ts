import type { Configs } from '../../core/configs/configs.ts';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import { exactly, exists, type StoredConfig } from '../../core/configs/model.ts';
import { putBack } from '../../core/configs/put-back.ts';
import type { TextOf } from '../../core/configs/read-ahead.ts';
import { ConfdeskError } from '../../errors.ts';
import { describeKey, keyId, keyOf, type ConfigKey } from '../../formats/config-key.ts';

export interface CopyRequest {
  readonly keys: readonly ConfigKey[];
  /** What is left out stays as each config has it. */
  readonly to: Partial<ConfigKey>;
  /** A move takes gray releases and the draft along; a clone copies only the formal release. */
  readonly move: boolean;
}

export interface CopyPair {
  readonly from: ConfigKey;
  readonly to: ConfigKey;
}

export type OnConflict = 'abort' | 'skip' | 'overwrite';

/** Leaves out what has nothing to copy or would stay in its place. */
export function pairsOf(configs: Configs, { keys, to, move }: CopyRequest): CopyPair[] {
  const byTarget = new Map<string, CopyPair>();
  for (const from of keys) {
    const source = configs.get(from);
    if (!source || !(move ? exists(source) : source.formal)) continue;
    const target = {
      namespace: to.namespace ?? from.namespace,
      group: to.group ?? from.group,
      dataId: to.dataId ?? from.dataId,
    };
    const rival = byTarget.get(keyId(target));
    if (rival && keyId(rival.from) !== keyId(from)) {
      throw new ConfdeskError('invalid', `Two of these configs would both become ${describeKey(target)}.`);
    }
    byTarget.set(keyId(target), { from, to: target });
  }
  return [...byTarget.values()].filter((pair) => keyId(pair.from) !== keyId(pair.to));
}

export function isTaken(target: StoredConfig | undefined, move: boolean): boolean {
  return target !== undefined && (move ? exists(target) : target.formal !== undefined);
}

/** Returns how many were copied. */
export function copyPairs(
  configs: Configs,
  editor: ConfigEditor,
  pairs: readonly CopyPair[],
  { move, onConflict }: { move: boolean; onConflict: OnConflict },
  textOf: TextOf,
): number {
  let copied = 0;
  for (const { from, to } of pairs) {
    if (onConflict !== 'overwrite' && isTaken(editor.get(to), move)) {
      if (onConflict === 'skip') continue;
      throw new ConfdeskError('exists', `${describeKey(to)} already exists.`, { ...to });
    }
    const source = configs.get(from);
    // A move would otherwise delete a write that is still on its way to the disk.
    if (!source || (move ? source !== editor.get(from) : !source.formal)) {
      throw new ConfdeskError('conflict', `${describeKey(from)} was changed meanwhile. Try again.`);
    }
    if (move) moveConfig(editor, source, to, textOf);
    else if (source.formal) {
      const { encryptedDataKey } = source.formal;
      editor.publish({
        content: textOf(source.formal),
        encryptedDataKey,
        details: exactly(source.details),
        ...to,
      });
    }
    copied++;
  }
  return copied;
}

function moveConfig(editor: ConfigEditor, source: StoredConfig, to: ConfigKey, textOf: TextOf): void {
  putBack(editor, to, source, textOf);
  const { draft } = source;
  if (draft) editor.saveDraft(to, textOf(draft), draft.baseMd5, draft.details);
  removeWithDraft(editor, keyOf(source));
}

/** Says whether there was anything to remove. */
export function removeWithDraft(editor: ConfigEditor, key: ConfigKey, expectedMd5?: string): boolean {
  const before = editor.get(key);
  editor.remove(key, expectedMd5);
  editor.discardDraft(key);
  return editor.get(key) !== before;
}
