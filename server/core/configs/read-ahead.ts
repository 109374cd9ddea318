/** A step that must see many configs at one moment cannot pause, so their texts are read before it, in slices. */
import type { ConfigKey } from '../../formats/config-key.ts';
import { transferLimits } from '../../formats/transfer.ts';
import { inSlices } from '../../slices.ts';
import type { Configs } from './configs.ts';
import type { ContentRef } from './model.ts';

export type TextOf = (content: ContentRef) => string;

/** Gives a `read` that is quick for these contents, and the same as before for any other. */
export async function readAhead(contents: Iterable<ContentRef | undefined>, read: TextOf): Promise<TextOf> {
  const texts = new Map<string, string>();
  let bytes = 0;
  await inSlices(contents, (content) => {
    if (content && (bytes += content.size) <= transferLimits.totalBytes) texts.set(content.hash, read(content));
  });
  return (content) => texts.get(content.hash) ?? read(content);
}

export function readFormalsAhead(configs: Configs, keys: readonly ConfigKey[]): Promise<TextOf> {
  // Looked up one by one, since a release that is replaced during a pause may lose its text.
  function* formals(): Generator<ContentRef | undefined> {
    for (const key of keys) yield configs.get(key)?.formal;
  }
  return readAhead(formals(), (content) => configs.text(content));
}
