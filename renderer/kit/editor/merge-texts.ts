import { diff3Merge } from 'node-diff3';

export interface Conflict {
  readonly mine: string;
  readonly theirs: string;
}
/** Merged text, or a place that both sides changed in different ways. */
export type MergePart = string | Conflict;
export type Resolution = 'mine' | 'theirs' | 'both';

/** Each line keeps its ending, so that a merge changes none. */
const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

export function mergeTexts(base: string, mine: string, theirs: string): MergePart[] {
  return diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs)).map(({ ok, conflict }) =>
    conflict ? { mine: conflict.a.join(''), theirs: conflict.b.join('') } : ok.join(''),
  );
}

export function resolveConflict({ mine, theirs }: Conflict, resolution: Resolution, lineEnding: string): string {
  if (resolution !== 'both') return resolution === 'mine' ? mine : theirs;
  // Only the last line of a file can lack its ending, and only the first can carry a byte-order mark.
  const joint = theirs === '' || mine === '' || /[\r\n]$/.test(theirs) ? '' : lineEnding;
  return theirs + joint + (theirs === '' ? mine : mine.replace(/^\uFEFF/, ''));
}
