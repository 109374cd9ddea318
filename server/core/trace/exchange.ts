import type { ConfigKey } from '../../model/config-key.ts';
import type { Message } from '../../model/messages/message.ts';

export interface ListenedKey extends ConfigKey {
  readonly md5: string;
}

/** One request with its answer, or one push with its acknowledgement. It holds no content and no credentials. */
export interface Exchange {
  readonly id: number;
  readonly at: number;
  kind: 'read' | 'listen' | 'publish' | 'remove' | 'push' | 'other';
  /** The wire's own name for it: `GET /nacos/v1/cs/configs`, `ConfigQueryRequest`. */
  readonly operation: string;
  /** `failed` covers errors and faults; `refused` is a request that we turned down as wrong or not allowed. */
  outcome: 'pending' | 'ok' | 'missing' | 'changed' | 'unchanged' | 'refused' | 'failed';
  /** The HTTP status or the protocol's result code. */
  status?: number;
  durationMs?: number;
  key?: ConfigKey;
  /** The tag that a read asked for. */
  tag?: string;
  md5?: string;
  /** The gray release served or published. */
  gray?: string;
  /** The first keys of a listen request, of `listenedCount` in all. */
  listened?: readonly ListenedKey[];
  listenedCount?: number;
  /** The first keys that were reported as changed. */
  changed?: readonly ConfigKey[];
  /** For a held poll: when it will be answered if nothing changes. */
  heldUntil?: number;
  /** Why it was refused or failed, or what else it was about. A string holds only names, or quotes the reply. */
  note?: string | Message;
}
