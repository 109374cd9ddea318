import { keyId, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { exactly, exists, type StoredConfig } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { ConfigTarget } from './config-state.ts';
import type { Configs } from './configs.ts';
import type { ConfigEditor } from './editor.ts';
import { putBack } from './put-back.ts';

export interface CopyRequest {
  readonly keys: readonly ConfigKey[];
  /** The parts of the key to change. Each config keeps the parts that are left out. */
  readonly to: Partial<ConfigKey>;
  /** A move takes gray releases and the draft along; a clone copies only the formal release. */
  readonly move: boolean;
}

export interface CopyPair {
  readonly from: ConfigKey;
  readonly to: ConfigKey;
}

export type OnConflict = 'abort' | 'skip' | 'overwrite';

function destinationOf(from: ConfigKey, to: Partial<ConfigKey>): ConfigKey {
  return { namespace: to.namespace ?? from.namespace, group: to.group ?? from.group, dataId: to.dataId ?? from.dataId };
}

/** Each key of the request and then its destination, so that a preview can list fingerprints without their names. */
export function targetsOf({ keys, to, move }: CopyRequest): ConfigTarget[] {
  return keys.flatMap((from) => [from, destinationOf(from, to)]).map((key) => ({ ...key, ignoreDraft: !move }));
}

/** Pairs each config with its destination, skipping those that have nothing to copy or are there already. */
export async function pairsOf(configs: Configs, { keys, to, move }: CopyRequest): Promise<CopyPair[]> {
  const byTarget = new Map<string, CopyPair>();
  await inSlices(keys, (from) => {
    if (!holdsAnything(configs.get(from), move)) return;
    const target = destinationOf(from, to);
    const rival = byTarget.get(keyId(target));
    if (rival && keyId(rival.from) !== keyId(from)) {
      throw new ConfdeskError('invalid', say('configs.same-destination', { key: sayKey(target) }));
    }
    byTarget.set(keyId(target), { from, to: target });
  });
  return [...byTarget.values()].filter((pair) => keyId(pair.from) !== keyId(pair.to));
}

/** The configs that a copy reads or writes. */
export function keysOf(pairs: readonly CopyPair[]): ConfigKey[] {
  return pairs.flatMap(({ from, to }) => [from, to]);
}

/** Whether it has anything that a move, or a clone, would take or replace. */
export function holdsAnything(config: StoredConfig | undefined, move: boolean): config is StoredConfig {
  return config !== undefined && (move ? exists(config) : config.formal !== undefined);
}

/** Returns how many were copied. */
export async function copyPairs(
  configs: Configs,
  editor: ConfigEditor,
  pairs: readonly CopyPair[],
  { move, onConflict }: { move: boolean; onConflict: OnConflict },
): Promise<number> {
  let copied = 0;
  await inSlices(pairs, ({ from, to }) => {
    if (onConflict !== 'overwrite' && holdsAnything(editor.get(to), move)) {
      if (onConflict === 'skip') return;
      throw new ConfdeskError('exists', say('configs.exists', { key: sayKey(to) }), { ...to });
    }
    const source = configs.get(from);
    if (!holdsAnything(source, move)) {
      throw new ConfdeskError('conflict', say('configs.try-again', { key: sayKey(from) }));
    }
    if (move) moveConfig(configs, editor, source, to);
    else if (source.formal) {
      const { encryptedDataKey } = source.formal;
      editor.publish({
        content: configs.text(source.formal),
        encryptedDataKey,
        details: exactly(source.details),
        ...to,
      });
    }
    copied++;
  });
  return copied;
}

function moveConfig(configs: Configs, editor: ConfigEditor, source: StoredConfig, to: ConfigKey): void {
  putBack(editor, to, source, (content) => configs.text(content));
  const { draft } = source;
  if (draft) editor.saveDraft(to, configs.text(draft), draft.baseMd5, draft.details);
  editor.remove(source);
  editor.discardDraft(source);
}

/** Says whether there was anything to remove. */
export function removeWithDraft(editor: ConfigEditor, key: ConfigKey): boolean {
  const before = editor.get(key);
  editor.remove(key);
  editor.deleteDraft(key);
  return editor.get(key) !== before;
}

/** Returns how many had anything to remove. */
export async function removeAll(editor: ConfigEditor, keys: readonly ConfigKey[], keepDrafts = false): Promise<number> {
  let count = 0;
  await inSlices(keys, (key) => (count += Number(keepDrafts ? editor.remove(key) : removeWithDraft(editor, key))));
  return count;
}
