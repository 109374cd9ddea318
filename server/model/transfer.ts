/** What an import is made of and what it reports, for the server and the console alike. */
import type { ConfigKey } from './config-key.ts';
import type { ConfigType } from './config-type.ts';
import { ConfdeskError } from './errors.ts';

/** What to do where the target exists and differs. */
export const conflictPolicies = ['abort', 'skip', 'overwrite'] as const;
export type ConflictPolicy = (typeof conflictPolicies)[number];

/** Offered for files that are not UTF-8. Any other label of the Encoding Standard works too. */
export const commonEncodings = [
  'gb18030',
  'big5',
  'shift_jis',
  'euc-kr',
  'windows-1252',
  'windows-1251',
  'utf-16le',
  'utf-16be',
] as const;

export const transferLimits = {
  files: 60_000,
  fileBytes: 10 * 1024 * 1024,
  /** Of a zip, and of all files once unpacked. */
  totalBytes: 100 * 1024 * 1024,
} as const;

export const mebibytes = (bytes: number): string => `${bytes / 1024 / 1024} MiB`;

export function checkFileCount(count: number): void {
  const max = transferLimits.files;
  if (count > max) throw new ConfdeskError('too-large', `There are more than ${max} files. Split them up.`, { max });
}

export function checkTotalBytes(bytes: number): void {
  const maxBytes = transferLimits.totalBytes;
  if (bytes <= maxBytes) return;
  throw new ConfdeskError('too-large', `The files hold more than ${mebibytes(maxBytes)}. Split them up.`, { maxBytes });
}

/** What is left out keeps the target's value. */
export interface PortableDetails {
  readonly type?: ConfigType;
  readonly description?: string;
  readonly appName?: string;
  readonly tags?: string;
}

export interface PortableConfig extends ConfigKey {
  readonly content: string;
  readonly details?: PortableDetails;
  readonly encryptedDataKey?: string;
}

export const reasonSentences = {
  new: 'There is no such config yet.',
  same: 'The config is the same already.',
  'content-differs': 'The config exists with other content.',
  'details-differ': 'The config exists with another type, description, app, tags or data key.',
  'changed-since': 'The config was changed or deleted here.',
  empty: 'The file is empty, and a config cannot be.',
  'system-file': 'It belongs to the operating system, an editor or version control.',
  'outside-group': 'It is outside any group folder and has no config extension.',
  'too-deep': 'It lies deeper than group/dataId.',
  'no-file': 'The metadata lists it, but there is no such file.',
  'no-config': 'There is no config with this id.',
  'not-utf8': 'It is not UTF-8 text. Choose its encoding.',
  'name-not-utf8': 'Its name is not UTF-8. Choose its encoding.',
  'wrong-encoding': 'It is not text in the chosen encoding.',
  duplicate: 'Another file names the same config.',
  link: 'It is a link or a special file, which is never followed.',
  'too-large': 'It is larger than 10 MiB.',
  unreadable: 'It cannot be read.',
  refused: 'It cannot be stored.',
} as const;
export type Reason = keyof typeof reasonSentences;

/** `conflict` and `invalid` stop the whole import. */
export const outcomes = ['invalid', 'conflict', 'update', 'create', 'skip', 'ignored', 'unchanged'] as const;
export type Outcome = (typeof outcomes)[number];

export const outcomeOfConflict = { abort: 'conflict', skip: 'skip', overwrite: 'update' } as const;

/** A file that gives no config. */
export interface LeftOut {
  readonly path: string;
  readonly outcome: 'ignored' | 'invalid';
  readonly reason: Reason;
  readonly detail?: string;
  readonly key?: ConfigKey;
}

export interface Candidate {
  /** Where it came from, as the user knows it. */
  readonly path: string;
  readonly config: PortableConfig;
  /** For a file read in a chosen encoding: a line by which to judge that choice. */
  readonly sample?: string;
}

export type ImportItem = Candidate | LeftOut;

export interface ImportRow extends Partial<ConfigKey> {
  readonly path: string;
  readonly outcome: Outcome;
  readonly reason: Reason;
  readonly detail?: string;
  readonly type?: ConfigType;
  readonly sample?: string;
}

export interface ImportPlan {
  /** One for each item, in their order. */
  readonly rows: readonly ImportRow[];
  readonly counts: Readonly<Record<Outcome, number>>;
  /** Nothing is written while this holds. */
  readonly blocked: boolean;
  /** Changes whenever the import would write or replace something else. */
  readonly fingerprint: string;
}

export function explainRow({ reason, detail }: Pick<ImportRow, 'reason' | 'detail'>): string {
  return detail === undefined ? reasonSentences[reason] : `${reasonSentences[reason]} ${detail}`;
}

/** One sentence on why a blocked plan wrote nothing. */
export function explainBlock({ rows, counts }: ImportPlan): string {
  const outcome = counts.invalid > 0 ? 'invalid' : 'conflict';
  const first = rows.find((row) => row.outcome === outcome);
  const others = counts[outcome] > 1 ? ` (and ${counts[outcome] - 1} more)` : '';
  return `Nothing was imported because of ${first?.path ?? ''}${others}. ${first ? explainRow(first) : ''}`;
}

export function holdsNoConfig({ rows, counts }: ImportPlan): boolean {
  return rows.length === counts.ignored;
}

export function explainNoConfig({ rows }: ImportPlan): string {
  const first = rows.find(({ reason }) => reason !== 'system-file');
  return `There is no config to import. ${first ? `${first.path}: ${explainRow(first)}` : 'There are no files.'}`;
}
