import type { ConfigKey } from '../../model/config-key.ts';
import type { Message } from '../../model/messages/message.ts';
import type { Reason } from '../../model/transfer.ts';

/** Read at every start, so this file must stay light. */
export const linkCollection = 'links';
export const sightingCollection = 'link-files';

export interface Link {
  readonly id: string;
  readonly path: string;
  readonly namespace: string;
  /** For the files that are not UTF-8. */
  readonly encoding?: string;
}

/** What a config's file held when it was last read. It is saved with the publish that it causes. */
export interface Sighting {
  readonly linkId: string;
  readonly key: ConfigKey;
  readonly path: string;
  readonly md5: string;
  /** This content was not published, because the config held an edit. */
  readonly held: boolean;
}

export const fileStates = ['both-changed', 'edited', 'deleted', 'invalid', 'missing', 'ignored', 'synced'] as const;
export type FileState = (typeof fileStates)[number];

export interface LinkedFile {
  readonly path: string;
  readonly key?: ConfigKey;
  readonly state: FileState;
  /** Why it is invalid or ignored. */
  readonly reason?: Reason;
  readonly detail?: Message;
}
