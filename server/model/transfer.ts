/** What an import is made of and what it reports, for the server and the console alike. */
import type { Details } from './config-details.ts';
import { keyId, type ConfigKey } from './config-key.ts';
import type { ConfigType } from './config-type.ts';
import type { GrayTarget } from './config.ts';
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
  /** Of a MySQL dump, whose rows of configs count towards `totalBytes`. */
  dumpBytes: 256 * 1024 * 1024,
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

export function checkDumpBytes(bytes: number): void {
  const maxBytes = transferLimits.dumpBytes;
  if (bytes <= maxBytes) return;
  throw new ConfdeskError('too-large', say('transfer.dump-too-large', { max: mebibytes(maxBytes) }), { maxBytes });
}

export type SourceKind = 'files' | 'export' | 'all-namespaces' | 'sql-dump' | 'nacos-data';

export const hasOwnNamespaces = (kind: SourceKind): boolean => kind !== 'files' && kind !== 'export';

/** A file in a Nacos server's data folder. It captures what is above the folder of its kind, that folder, and the rest. */
export const nacosDataPath = /^(|.*?\/)((?:tenant-)?(?:config|gray|beta|tag)-data|derby-data)\/([^/]+\/.+)$/s;

/** A detail that is left out keeps the value that the existing config has, and an empty one clears it. */
export type PortableDetails = Partial<Details>;

export interface PortableConfig extends ConfigKey {
  readonly content: string;
  readonly details?: PortableDetails;
  readonly encryptedDataKey?: string;
  /** It is a gray release of the config. Only dumps and Nacos's data folders have such. */
  readonly gray?: GrayTarget;
}

export interface PortableNamespace {
  readonly id: string;
  readonly name: string;
  readonly description: string;
}

/** Like `keyId`, but each gray release has its own. */
export function releaseId(config: ConfigKey & { readonly gray?: GrayTarget }): string {
  return config.gray ? `${keyId(config)}\0${config.gray.name}` : keyId(config);
}

/** A line by which to judge whether text was read in the right encoding. */
export function sampleOf(content: string): string {
  const start = Math.max(0, content.search(/[^\0-~]/) - 20);
  return content
    .slice(start, start + 80)
    .replace(/\s+/g, ' ')
    .toWellFormed();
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
  | 'twins-differ'
  | 'archive'
  | 'beside-archive'
  | 'outside-namespace'
  | 'leftover-parts'
  | 'gray-rule-unknown'
  | 'gray-rule-missing'
  | 'gray-not-sent'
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
  /** What else its row should say. */
  readonly detail?: Message;
}

export type ImportItem = Candidate | LeftOut;

/** All that a source holds. */
export interface ImportContents {
  readonly items: readonly ImportItem[];
  /** Those that the source describes, with or without configs. One that exists here keeps its name. */
  readonly namespaces: readonly PortableNamespace[];
  /** What a person should know about the source as a whole. */
  readonly notes: readonly Message[];
}

export interface ImportRow extends Partial<ConfigKey> {
  readonly path: string;
  readonly outcome: Outcome;
  readonly reason: Reason;
  readonly detail?: Message;
  readonly type?: ConfigType;
  /** The name of the gray release that the row stands for. */
  readonly gray?: string;
  readonly sample?: string;
}

export interface ImportPlan {
  /** One for each item, in their order. */
  readonly rows: readonly ImportRow[];
  readonly counts: Readonly<Record<Outcome, number>>;
  /** Nothing is written while this holds. */
  readonly blocked: boolean;
}

export interface ImportReport extends ImportPlan {
  readonly newNamespaces: readonly PortableNamespace[];
  readonly notes: readonly Message[];
}

export function countOutcomes(rows: readonly ImportRow[]): ImportPlan['counts'] {
  const counts = Object.fromEntries(outcomes.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
  for (const { outcome } of rows) counts[outcome]++;
  return counts;
}

export function holdsNoConfig({ rows, counts }: ImportPlan): boolean {
  return rows.length === counts.ignored;
}
