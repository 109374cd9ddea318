import type { Details } from '../formats/config-details.ts';
import type { ConfigKey } from '../formats/config-key.ts';
import type { LabelRule } from '../formats/label-rule.ts';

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
  /** The way in of whoever wrote it last. */
  readonly via?: string;
  /** To be published with it. */
  readonly details?: Partial<Details>;
}

export interface Author {
  /** The way in: `console`, `nacos-http`, `import` and so on. */
  readonly via: string;
  readonly user?: string;
  readonly ip?: string;
}

/** Everything about a key but its text. It outlives a delete, so that the version never falls. */
export interface StoredConfig extends ConfigKey {
  readonly id: number;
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
}

export interface StoredRevision extends Revision {
  readonly id: number;
  readonly configId: number;
}

export interface ConfigEffect {
  readonly op: 'config';
  readonly config: StoredConfig;
  readonly revision?: Revision;
  /** The revision's text or, without a revision, the draft's. Absent where it is stored already. */
  readonly text?: string;
}

/** Erases a config's history, all but what is live. */
export interface ForgetEffect {
  readonly op: 'forget';
  readonly key: ConfigKey;
}

export interface DocumentEffect {
  readonly op: 'document';
  readonly collection: string;
  readonly id: string;
  /** Any JSON; absent deletes the document. */
  readonly value?: unknown;
}

/** A change with every decision already taken, so that replaying it needs no rules. */
export type Effect = ConfigEffect | ForgetEffect | DocumentEffect;

/** Whether any client can be served. A draft does not count. */
export function hasRelease(config: StoredConfig | undefined): boolean {
  return config !== undefined && (config.formal !== undefined || config.grays.length > 0);
}

/** The releases that clients can be served. */
export function liveReleases(config: StoredConfig): readonly Release[] {
  return config.formal ? [config.formal, ...config.grays] : config.grays;
}

/** One string per document, for maps. It equals no `keyId`. */
export function documentSlot(collection: string, id: string): string {
  return `\0${collection}\0${id}`;
}
