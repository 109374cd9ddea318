/** A file's Polaris tags are kept among the config's comma-separated tags, as `key=value`. */
import { unescape } from 'node:querystring';
import { splitList } from '../../formats/split-list.ts';
import { Code, refusal } from './codes.ts';
import type { Tag } from './schema.ts';

/** SDKs act on these, as in `internal-encrypted`. */
export function isInternal({ key }: Tag): boolean {
  return key?.startsWith('internal-') === true;
}

export function encodeTags(tags: readonly Tag[]): string {
  const escape = (text: string): string => text.replace(/[%,=\s]/g, encodeURIComponent);
  const pairs = tags.map(({ key, value }) => {
    if (!key || !value) throw refusal(Code.badTags, 'A tag needs a key and a value.');
    return `${escape(key)}=${escape(value)}`;
  });
  return pairs.join(',');
}

export function decodeTags(text: string | undefined): Tag[] {
  return splitList(text)
    .filter((tag) => tag.includes('='))
    .map((tag) => splitTag(tag, unescape))
    .filter((tag) => !isInternal(tag));
}

export function splitTag(text: string, decode = (part: string): string => part): Tag {
  const [key = '', ...value] = text.split('=');
  return { key: decode(key), value: decode(value.join('=')) };
}
