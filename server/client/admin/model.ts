import type { Details } from '../../model/config-details.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { ConfigType } from '../../model/config-type.ts';

export interface ServerInfo {
  readonly implementation: 'nacos' | 'confdesk';
  /** Absent where the server does not tell. */
  readonly version?: string;
  /** Whether the server is known to refuse a publish whose MD5 is out of date. Nacos 1.x does not. */
  readonly compareAndSet: boolean;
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
}

export interface RemoteConfig extends ConfigKey {
  readonly content: string;
  /** As a listing gives it. */
  readonly md5: string;
  /** What compare-and-set compares. Rows that were loaded by SQL often hold one that is not their content's. */
  readonly storedMd5: string;
  readonly details: Details;
  readonly encryptedDataKey?: string;
}

export interface RemotePublication extends ConfigKey {
  readonly content: string;
  /** What is left out keeps its value. */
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
