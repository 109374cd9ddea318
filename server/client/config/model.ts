/** A config within the client's namespace. */
export interface ConfigName {
  readonly dataId: string;
  readonly group: string;
}

export interface StoredConfig {
  readonly content: string;
  readonly type?: string;
  readonly encryptedDataKey?: string;
}

export interface Publication extends StoredConfig {
  /** Publish only if the server's content still has this MD5. */
  readonly casMd5?: string;
}

export type ValueSource = 'failover' | 'server' | 'snapshot' | 'none';

export interface ConfigValue {
  /** Null for a config that does not exist. */
  readonly content: string | null;
  readonly source: ValueSource;
}

/** Where the listening loop stands. `waiting` is a held poll, or a gRPC client with nothing to do. */
export type Phase = 'connecting' | 'comparing' | 'waiting' | 'fetching' | 'notifying' | 'retrying';

export interface PhaseChange {
  readonly phase: Phase;
  readonly dataId?: string;
  /** How long it is expected to last. */
  readonly forMs?: number;
  readonly error?: unknown;
}

/** One protocol's requests and its listening loop, which works on the client's cache. */
export interface ConfigTransport {
  query(name: ConfigName): Promise<StoredConfig | undefined>;
  publish(name: ConfigName, publication: Publication): Promise<void>;
  remove(name: ConfigName): Promise<void>;
  /** An entry gained a listener or lost its last. */
  entriesChanged(): void;
  checkNow(): void;
  close(): void;
}
