import type { ConfigKey } from '../model/config-key.ts';
import type { Revision, StoredConfig } from '../model/config.ts';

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

/** A finished change, as the journal records it. Replaying it repeats no rule. */
export type Effect = ConfigEffect | ForgetEffect | DocumentEffect;

/** One string per document, for maps. It never collides with a config's `keyId`. */
export function documentSlot(collection: string, id: string): string {
  return `\0${collection}\0${id}`;
}
