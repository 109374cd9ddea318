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
  /** By path, for the files that are in another encoding than the rest. */
  readonly fileEncodings?: Readonly<Record<string, string>>;
}

/** What a config's file held when it was last read. It is saved with the publish that it causes. */
export interface Sighting {
  readonly linkId: string;
  readonly key: ConfigKey;
  readonly path: string;
  /** Of its text. */
  readonly md5: string;
  /** Of its bytes, if that differs: the file has a byte-order mark or is not UTF-8. 0.2.0 did not record it. */
  readonly bytesMd5?: string;
  /** This content was not published, because the config held an edit. */
  readonly held: boolean;
}

export const fileStates = ['both-changed', 'edited', 'deleted', 'invalid', 'missing', 'ignored', 'synced'] as const;
export type FileState = (typeof fileStates)[number];

export interface LinkedFile {
  readonly path: string;
  readonly key?: ConfigKey;
  readonly state: FileState;
  /** Its last save did not go out, which someone working in an IDE would otherwise miss. */
  readonly unpublished: boolean;
  /** Why it is invalid or ignored. */
  readonly reason?: Reason;
  readonly detail?: Message;
}
