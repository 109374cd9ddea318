import { isDeepStrictEqual } from 'node:util';
import type { Details } from '../../model/config-details.ts';
import { keyOf, type ConfigKey } from '../../model/config-key.ts';
import { exactly, type ContentRef, type GrayRelease, type Release, type StoredConfig } from '../../model/config.ts';
import type { ConfigEditor, Publication } from './editor.ts';

/** Whether they serve the same content and data key to the same clients. */
export function sameRelease(a: Release | undefined, b: Release | undefined): boolean {
  if (!a || !b) return a === b;
  const [left, right]: Partial<GrayRelease>[] = [a, b];
  return (
    a.hash === b.hash &&
    a.encryptedDataKey === b.encryptedDataKey &&
    left?.name === right?.name &&
    left?.priority === right?.priority &&
    isDeepStrictEqual(left?.rule, right?.rule)
  );
}

export function sameDetails(a: Details, b: Details): boolean {
  const agree = (field: string): boolean => (a[field as keyof Details] ?? '') === (b[field as keyof Details] ?? '');
  return Object.keys(a).every(agree) && Object.keys(b).every(agree);
}

/** Gives `key` the releases and details of `wanted`, and adds to its history only what differs. */
export function putBack(
  editor: ConfigEditor,
  key: ConfigKey,
  wanted: StoredConfig | undefined,
  textOf: (content: ContentRef) => string,
): void {
  if (!wanted?.formal && editor.get(key)?.formal) editor.remove(key);
  for (const { name } of editor.get(key)?.grays ?? []) {
    if (!wanted?.grays.some((gray) => gray.name === name)) editor.stopGray(key, name);
  }
  if (!wanted) return;

  const ensure = (release: Release, gray?: Publication['gray']): void => {
    const now = editor.get(key);
    const current = gray ? now?.grays.find(({ name }) => name === gray.name) : now?.formal;
    if (now && sameRelease(current, release) && sameDetails(now.details, wanted.details)) return;
    const { encryptedDataKey } = release;
    editor.publish({
      content: textOf(release),
      encryptedDataKey,
      details: exactly(wanted.details),
      gray,
      ...keyOf(key),
    });
  };
  if (wanted.formal) ensure(wanted.formal);
  for (const gray of wanted.grays) ensure(gray, gray);
}
