import type { Details } from '../../model/config-details.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { ConfigType } from '../../model/config-type.ts';

export interface ServerInfo {
  readonly implementation: 'nacos' | 'confdesk';
  /** Absent where the server does not tell. */
  readonly version?: string;
  /** Whether the server is known to refuse a publish whose MD5 is out of date. Nacos does from 2.3.0. */
  readonly compareAndSet: boolean;
  /** A Confdesk that follows another server, so that apps do not get what it stores. */
  readonly following?: true;
}

export interface RemoteNamespace {
  /** `public` for the default one, however the server spells it. */
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly configCount: number;
}

export interface ListedConfig extends ConfigKey {
  readonly md5: string;
  /** Absent where the server stores none. */
  readonly type?: ConfigType;
  /** No listing has it. It is known once the config has been read. */
  readonly description?: string;
}

export interface RemoteConfig extends ConfigKey {
  readonly content: string;
  /** The MD5 that `list` reports for it: computed from the content on v1, and the stored one on v3. */
  readonly md5: string;
  /** The server's MD5 column, which compare-and-set checks. It is often wrong in rows inserted by an SQL script. */
  readonly storedMd5: string;
  readonly details: Details;
  readonly encryptedDataKey?: string;
}

export interface RemotePublication extends ConfigKey {
  readonly content: string;
  /** A detail that is left out keeps the value that it has on the server. */
  readonly details?: Partial<Details>;
  readonly encryptedDataKey?: string;
}

/** A change to the formal release. It holds the content that was created, or the content from before the change. */
export interface HistoryEntry {
  readonly id: string;
  readonly action: 'create' | 'update' | 'delete';
  readonly at: number;
  readonly user?: string;
  readonly ip?: string;
}

export type OnProgress = (done: number, total: number) => void;
