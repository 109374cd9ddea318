import { keyOf, type ConfigKey } from '../../formats/config-key.ts';
import type { ConfigEditor, Publication } from './editor.ts';
import { exactly, type ContentRef, type Release, type StoredConfig } from './model.ts';

/** Equal for two releases that clients cannot tell apart. */
export function releaseIdentity(release: Release | undefined): string {
  return release ? JSON.stringify({ ...release, publishedAt: 0, ordinal: 0 }) : '';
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

  const details = exactly(wanted.details);
  const ensure = (release: Release, gray?: Publication['gray']): void => {
    const now = editor.get(key);
    const current = gray ? now?.grays.find(({ name }) => name === gray.name) : now?.formal;
    const sameDetails = now && JSON.stringify(exactly(now.details)) === JSON.stringify(details);
    if (sameDetails && releaseIdentity(current) === releaseIdentity(release)) return;
    const { encryptedDataKey } = release;
    editor.publish({ ...keyOf(key), content: textOf(release), encryptedDataKey, details, gray });
  };
  if (wanted.formal) ensure(wanted.formal);
  for (const gray of wanted.grays) ensure(gray, gray);
}
