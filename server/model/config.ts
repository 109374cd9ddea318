import type { Details } from './config-details.ts';
import type { ConfigKey } from './config-key.ts';
import { matchesRule, type LabelRule, type Labels } from './label-rule.ts';

/** Names stored text. MD5 is what clients compare, but it can be made to collide, so `hash` is the address. */
export interface ContentRef {
  readonly hash: string;
  readonly md5: string;
  /** In UTF-8 bytes. */
  readonly size: number;
}

export interface Release extends ContentRef {
  readonly encryptedDataKey: string;
  readonly publishedAt: number;
  /** The revision that made this release. History clean-up spares it, which keeps the content. */
  readonly ordinal: number;
}

export interface GrayTarget {
  readonly name: string;
  /** Of the rules that match a client, the highest wins. */
  readonly priority: number;
  readonly rule: LabelRule;
}

export type GrayRelease = Release & GrayTarget;

export interface Draft extends ContentRef {
  readonly savedAt: number;
  /** The MD5 of the formal release that the edit started from; empty for a new config. */
  readonly baseMd5: string;
  /** How its last writer reached the server, as in `Author.via`. */
  readonly via?: string;
  /** To be published with it. */
  readonly details?: Partial<Details>;
}

export interface Author {
  /** How the change reached the server: `console`, `nacos-http`, `import` and so on. */
  readonly via: string;
  readonly user?: string;
  readonly ip?: string;
}

/** Everything about a key but its text. It outlives a delete, so that the version never falls. */
export interface StoredConfig extends ConfigKey {
  readonly id: number;
  /** On MySQL: the id of its row in `config_info`, or 0. Unlike `id`, it is the same on every node. */
  readonly rowId?: number;
  readonly version: number;
  readonly revisionCount: number;
  readonly createdAt: number;
  readonly modifiedAt: number;
  readonly author: Author;
  readonly details: Details;
  readonly formal?: Release;
  /** In the order in which they are tried. */
  readonly grays: readonly GrayRelease[];
  readonly draft?: Draft;
  /** The draft that a delete took, for Restore. It goes with the next publish, or as the history does. */
  readonly deletedDraft?: Draft & { readonly deletedAt: number };
}

/** One step of a config's history. The content is what was published or, for a delete, what was deleted. */
export interface Revision extends ContentRef {
  readonly ordinal: number;
  readonly action: 'create' | 'update' | 'delete';
  readonly at: number;
  readonly author: Author;
  readonly details: Details;
  readonly encryptedDataKey: string;
  readonly gray?: GrayTarget;
  /** For a rollback: the ordinal of the revision that was published again. */
  readonly restoredFrom?: number;
}

export interface StoredRevision extends Revision {
  readonly id: number;
  readonly configId: number;
}

export const consoleAuthor: Author = { via: 'console' };

/** The id by which Nacos's API names a config. */
export function apiIdOf({ id, rowId }: StoredConfig): number {
  return rowId ?? id;
}

/** Whether any client can be served. A draft does not count. */
export function hasRelease(config: StoredConfig | undefined): boolean {
  return config !== undefined && (config.formal !== undefined || config.grays.length > 0);
}

/** The releases that clients can be served. */
export function liveReleases(config: StoredConfig): readonly Release[] {
  return config.formal ? [config.formal, ...config.grays] : config.grays;
}

/** The one rule for what a client gets. Reads and listens must share it, or clients refetch forever. */
export function releaseFor(config: StoredConfig | undefined, labels: Labels): Release | GrayRelease | undefined {
  if (!config) return undefined;
  for (const gray of config.grays) if (matchesRule(gray.rule, labels)) return gray;
  return config.formal;
}

/** The release that a publish to this gray target, or without one, replaces. */
export function releaseIn(config: StoredConfig | undefined, gray: GrayTarget | undefined): Release | undefined {
  return gray ? config?.grays.find(({ name }) => name === gray.name) : config?.formal;
}

/** Sorts gray releases into the order in which they are tried. */
export function grayOrder(a: GrayTarget, b: GrayTarget): number {
  return b.priority - a.priority || (a.name < b.name ? -1 : 1);
}

/** Empty for a missing config, as clients report it. */
export function md5For(config: StoredConfig | undefined, labels: Labels): string {
  return releaseFor(config, labels)?.md5 ?? '';
}

export function grayNameOf(release: Release | GrayRelease | undefined): string | undefined {
  return release && 'name' in release ? release.name : undefined;
}

/** False for a deleted config, of which only the history remains. */
export function exists(config: StoredConfig): boolean {
  return hasRelease(config) || config.draft !== undefined;
}

/** Sets absent fields to empty, so that a publish clears them instead of keeping their old values. */
export function exactly(details: Details): Details {
  return { description: '', appName: '', tags: '', use: '', effect: '', schema: '', ...details };
}
