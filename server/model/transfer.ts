/** What an import is made of and what it reports, for the server and the console alike. */
import type { ConfigKey } from './config-key.ts';
import type { ConfigType } from './config-type.ts';
import { ConfdeskError } from './errors.ts';
import { say, type Message } from './messages/message.ts';

/** What to do where the config or file to be written exists and differs. */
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

export const mebibytes = (bytes: number): number => bytes / 1024 / 1024;

export function checkFileCount(count: number): void {
  const max = transferLimits.files;
  if (count > max) throw new ConfdeskError('too-large', say('transfer.too-many-files', { max }), { max });
}

export function checkTotalBytes(bytes: number): void {
  const maxBytes = transferLimits.totalBytes;
  if (bytes <= maxBytes) return;
  throw new ConfdeskError('too-large', say('transfer.too-many-bytes', { max: mebibytes(maxBytes) }), { maxBytes });
}

/** A detail that is left out keeps the value that the existing config has. */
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

/** Why an item has its outcome. Each has a message, `transfer.reason.*`. */
export type Reason =
  | 'new'
  | 'same'
  | 'content-differs'
  | 'details-differ'
  | 'changed-since'
  | 'empty'
  | 'system-file'
  | 'outside-group'
  | 'too-deep'
  | 'no-file'
  | 'no-config'
  | 'not-utf8'
  | 'name-not-utf8'
  | 'wrong-encoding'
  | 'duplicate'
  | 'link'
  | 'too-large'
  | 'unreadable'
  | 'refused';

/** `conflict` and `invalid` stop the whole import. */
export const outcomes = ['invalid', 'conflict', 'update', 'create', 'skip', 'ignored', 'unchanged'] as const;
export type Outcome = (typeof outcomes)[number];

export const outcomeOfConflict = { abort: 'conflict', skip: 'skip', overwrite: 'update' } as const;

/** A file that gives no config. */
export interface LeftOut {
  readonly path: string;
  readonly outcome: 'ignored' | 'invalid';
  readonly reason: Reason;
  readonly detail?: Message;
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
  readonly detail?: Message;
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

export function holdsNoConfig({ rows, counts }: ImportPlan): boolean {
  return rows.length === counts.ignored;
}
