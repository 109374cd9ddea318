import { keyId, type ConfigKey } from '../formats/config-key.ts';
import { Contents } from './contents.ts';
import { liveReleases, type ConfigEffect, type DocumentEffect, type Effect, type StoredConfig } from './records.ts';
import { Revisions, type Retention } from './revisions.ts';
import { Sql } from './sql.ts';

const noDocuments: ReadonlyMap<string, unknown> = new Map();

/**
 * The committed state. Configs and documents are resident; text and history are in SQL. A config's row is
 * written only when an export or a clean-up needs it, which spares a publish a third of its SQL.
 */
export class State {
  readonly contents: Contents;
  readonly revisions: Revisions;
  /** Of the last journal record applied. */
  sequence: number;
  highestConfigId = 0;
  private readonly configsByKey = new Map<string, StoredConfig>();
  private readonly unwritten = new Map<number, StoredConfig>();
  private readonly collections = new Map<string, Map<string, unknown>>();

  private constructor(private readonly sql: Sql) {
    this.contents = new Contents(sql);
    this.revisions = new Revisions(sql, this.contents);
    this.sequence = sql.number('SELECT sequence FROM checkpoint');
    const configs = sql.value(`SELECT '[' || coalesce(group_concat(json), '') || ']' FROM configs`);
    for (const config of JSON.parse(String(configs)) as StoredConfig[]) this.remember(config);
    for (const [collection, id, json] of sql.rows('SELECT collection, id, json FROM documents')) {
      this.collection(String(collection)).set(JSON.parse(String(id)) as string, JSON.parse(String(json)));
    }
  }

  static async load(checkpoint?: Uint8Array): Promise<State> {
    return new State(await Sql.open(checkpoint));
  }

  /** By `keyId`, deleted configs included. */
  get configs(): ReadonlyMap<string, StoredConfig> {
    return this.configsByKey;
  }

  documents(collection: string): ReadonlyMap<string, unknown> {
    return this.collections.get(collection) ?? noDocuments;
  }

  get databaseBytes(): number {
    const pages = this.sql.number('PRAGMA page_count') - this.sql.number('PRAGMA freelist_count');
    return pages * this.sql.number('PRAGMA page_size');
  }

  /** Returns what a config was before the effect. */
  apply(effect: Effect): StoredConfig | undefined {
    if (effect.op === 'config') return this.applyConfig(effect);
    if (effect.op === 'forget') this.forget(effect.key);
    else this.applyDocument(effect);
    return undefined;
  }

  /** Cleans history one short slice for each step of the iterator. */
  *cleanHistory(retention: Retention, now: number): Generator<void> {
    // Later writes only add ordinals above those written here, which a slice leaves alone.
    this.writeConfigs();
    let after: number | undefined = 0;
    while ((after = this.revisions.cleanSlice(retention, now, after)) !== undefined) yield;
  }

  export(): Uint8Array {
    this.writeConfigs();
    this.sql.run('UPDATE checkpoint SET sequence = ?', [this.sequence]);
    return this.sql.export();
  }

  close(): void {
    this.sql.close();
  }

  private applyConfig({ config, revision, text }: ConfigEffect): StoredConfig | undefined {
    const previous = this.remember(config);
    this.unwritten.set(config.id, config);
    if (revision) this.revisions.add(config.id, revision, text);
    if (config.draft?.hash !== previous?.draft?.hash) {
      if (config.draft) this.contents.retain(config.draft, text);
      if (previous?.draft) this.contents.release([previous.draft.hash]);
    }
    if (previous?.formal && previous.formal.hash !== config.formal?.hash) this.contents.uncache(previous.formal);
    return previous;
  }

  private forget(key: ConfigKey): void {
    const config = this.configsByKey.get(keyId(key));
    if (config) this.revisions.forget(config);
  }

  private applyDocument({ collection, id, value }: DocumentEffect): void {
    // Quoted, because SQL text would lose a leading byte-order mark and end at a NUL.
    const quotedId = JSON.stringify(id);
    if (value === undefined) {
      this.collection(collection).delete(id);
      this.sql.run('DELETE FROM documents WHERE collection = ? AND id = ?', [collection, quotedId]);
    } else {
      this.collection(collection).set(id, value);
      this.sql.run('REPLACE INTO documents VALUES (?, ?, ?)', [collection, quotedId, JSON.stringify(value)]);
    }
  }

  private remember(config: StoredConfig): StoredConfig | undefined {
    const id = keyId(config);
    const previous = this.configsByKey.get(id);
    this.configsByKey.set(id, config);
    this.highestConfigId = Math.max(this.highestConfigId, config.id);
    return previous;
  }

  private collection(name: string): Map<string, unknown> {
    let documents = this.collections.get(name);
    if (!documents) this.collections.set(name, (documents = new Map<string, unknown>()));
    return documents;
  }

  private writeConfigs(): void {
    for (const config of this.unwritten.values()) {
      this.sql.run('REPLACE INTO configs VALUES (?, ?, ?, ?, ?, ?, ?, ?)', [
        config.id,
        config.namespace,
        config.group,
        config.dataId,
        config.formal?.hash ?? null,
        config.revisionCount,
        JSON.stringify(liveReleases(config).map((release) => release.ordinal)),
        JSON.stringify(config),
      ]);
    }
    this.unwritten.clear();
  }
}
