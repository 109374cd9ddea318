import type { ConfigType } from '../model/config-type.ts';

/** Java's properties parser takes a byte-order mark for part of the first line, which spoils a key on that line. */
export function markBreaksKey(text: string, type: ConfigType): boolean {
  return type === 'properties' && /^\uFEFF[ \t\f]*[^\s#!]/.test(text);
}

export function withoutMark(text: string): string {
  return text.replace(/^\uFEFF+/, '');
}
