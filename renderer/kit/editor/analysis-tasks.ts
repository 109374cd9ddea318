import {
  changedKeys,
  parseConfig,
  validateConfig,
  type KeyChange,
  type Properties,
} from '../../../server/formats/parse.ts';
import type { ConfigType } from '../../../server/model/config-type.ts';
import { mergeTexts } from './merge-texts.ts';

/** Documents stay apart, or a later one would hide a change to the same key in an earlier one. */
function keysOf(documents: readonly Properties[]): Properties {
  return new Map(
    documents.flatMap((document, index) =>
      Array.from(document, ([key, value]) => [index === 0 ? key : `#${index + 1} ${key}`, value] as const),
    ),
  );
}

/** Undefined if either text has no keys to compare. */
function keyChanges(before: string, after: string, type: ConfigType): KeyChange[] | undefined {
  const [old, now] = [before, after].map((text) => parseConfig(text, type).documents);
  return old && now && changedKeys(keysOf(old), keysOf(now));
}

export const tasks = { validate: validateConfig, keyChanges, merge: mergeTexts };
export type Tasks = typeof tasks;
