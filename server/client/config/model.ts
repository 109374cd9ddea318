/** A config within the client's namespace. */
export interface ConfigName {
  readonly dataId: string;
  readonly group: string;
}

/** A config as a server hands it to an SDK, and as the SDK keeps it in its snapshot. */
export interface ServedConfig {
  readonly content: string;
  readonly type?: string;
  readonly encryptedDataKey?: string;
}

export interface Publication extends ServedConfig {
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
  query(name: ConfigName): Promise<ServedConfig | undefined>;
  publish(name: ConfigName, publication: Publication): Promise<void>;
  remove(name: ConfigName): Promise<void>;
  /** An entry gained a listener or lost its last. */
  entriesChanged(): void;
  checkNow(): void;
  close(): void;
}
