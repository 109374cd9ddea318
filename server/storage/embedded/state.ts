import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { liveReleases, type StoredConfig } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { ConfigEffect, Effect } from '../effects.ts';
import { Contents } from './contents.ts';
import { Documents } from './documents.ts';
import { drain, finish } from './drain.ts';
import { defaultRetention, expired, type Retention } from './retention.ts';
import { Revisions } from './revisions.ts';
import { Sql } from './sql.ts';

/** Well above the history's budget, or every version would be saved only to be removed. */
const maxUnsavedBytes = 48 * 1024 * 1024;

export interface StateOptions {
  readonly retention?: Retention;
  /** The statements that make each format from the one before; this release's by default. */
  readonly migrations?: readonly string[];
}

/**
 * The committed state. Configs and documents are held in memory; text and history are in SQL. The journal has made a
 * change durable already, so its rows wait in memory for `save`. A publish thus runs no SQL, and a version that
 * clean-up removes before the next `save` never reaches SQL.
 */
export class State {
  readonly contents: Contents;
  readonly revisions: Revisions;
  readonly documents: Documents;
  /** Of the last journal record applied. */
  sequence: number;
  highestConfigId = 0;
  private readonly configsByKey = new Map<string, StoredConfig>();
  private readonly configsById: (StoredConfig | undefined)[] = [];
  private readonly unsaved = new Map<number, StoredConfig>();

  private constructor(
    private readonly sql: Sql,
    readonly retention: Retention,
  ) {
    this.contents = new Contents(sql);
    this.revisions = new Revisions(sql, this.contents);
    this.sequence = sql.number('SELECT sequence FROM checkpoint');
    this.documents = new Documents(sql);
  }

  static async load(
    checkpoint?: Uint8Array,
    { retention = defaultRetention, migrations }: StateOptions = {},
  ): Promise<State> {
    const sql = await Sql.open(checkpoint, migrations);
    const state = new State(sql, retention);
    // In slices, because a running server also loads backups.
    await inSlices(sql.jsonRows<StoredConfig>('configs', 'json'), (config) => state.remember(config));
    await state.revisions.load();
    return state;
  }

  /** By `keyId`, deleted configs included. */
  get configs(): ReadonlyMap<string, StoredConfig> {
    return this.configsByKey;
  }

  /** An upper bound: unsaved rows are counted in full, though SQL may already hold their text. */
  get databaseBytes(): number {
    const pages = this.sql.number('PRAGMA page_count') - this.sql.number('PRAGMA freelist_count');
    return pages * this.sql.number('PRAGMA page_size') + this.unsavedBytes;
  }

  get hasTooMuchUnsaved(): boolean {
    return this.unsavedBytes > maxUnsavedBytes;
  }

  private get unsavedBytes(): number {
    return this.contents.unsavedBytes + this.revisions.unsavedBytes + this.documents.unsavedBytes;
  }

  /** Returns what a config was before the effect. */
  apply(effect: Effect): StoredConfig | undefined {
    if (effect.op === 'config') return this.applyConfig(effect);
    if (effect.op === 'forget') this.forget(effect.key);
    else this.documents.apply(effect);
    return undefined;
  }

  /** Removes expired revisions, yielding after each so that the caller can pause. */
  *cleanHistory(now: number): Generator<void> {
    for (const { id } of expired(this.revisions, this.configsById, this.retention, now)) {
      this.revisions.remove(id);
      yield;
    }
  }

  /** Writes the unsaved rows to SQL, yielding after each. */
  *save(): Generator<void> {
    yield* this.contents.save();
    yield* this.revisions.save();
    yield* this.documents.save();
    yield* drain(this.unsaved, (config) => this.saveConfig(config));
  }

  saveAll(): void {
    finish(this.save());
  }

  /** For when `hasTooMuchUnsaved`. Clean-up comes first, since it may leave little to save. */
  *makeRoom(): Generator<void> {
    yield* this.cleanHistory(-Infinity);
    if (this.unsavedBytes > maxUnsavedBytes * 0.75) yield* this.save();
  }

  export(): Uint8Array {
    this.saveAll();
    this.revisions.resumeIds();
    this.sql.run('UPDATE checkpoint SET sequence = ?', [this.sequence]);
    return this.sql.export();
  }

  close(): void {
    this.sql.close();
  }

  private applyConfig({ config, revision, text }: ConfigEffect): StoredConfig | undefined {
    const previous = this.remember(config);
    this.unsaved.set(config.id, config);
    if (revision) this.revisions.add(config.id, revision, text);
    if (config.draft?.hash !== previous?.draft?.hash) {
      if (config.draft) this.contents.retain(config.draft, text);
      if (previous?.draft) this.contents.release(previous.draft.hash);
    }
    if (previous?.formal && previous.formal.hash !== config.formal?.hash) this.contents.uncache(previous.formal);
    return previous;
  }

  private forget(key: ConfigKey): void {
    const config = this.configsByKey.get(keyId(key));
    if (config) this.revisions.forget(config);
  }

  private remember(config: StoredConfig): StoredConfig | undefined {
    const previous = this.configsById[config.id];
    this.configsById[config.id] = config;
    this.configsByKey.set(keyId(config), config);
    this.highestConfigId = Math.max(this.highestConfigId, config.id);
    return previous;
  }

  /** Only the JSON is read back. The format's other columns serve whoever opens the file in an SQLite tool. */
  private saveConfig(config: StoredConfig): void {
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
}
