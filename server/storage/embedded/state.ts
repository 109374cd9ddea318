import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { exists, liveReleases, type StoredConfig } from '../../model/config.ts';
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

/** The document that holds `versionFloor`. */
const floorDocument = { collection: 'storage', id: 'version-floor' };

export interface StateOptions {
  readonly retention?: Retention;
  /** The statements that make each format from the one before; this release's by default. */
  readonly migrations?: readonly string[];
}

const draftFields = ['draft', 'deletedDraft'] as const;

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
    return this.sql.usedBytes + this.unsavedBytes;
  }

  /** The highest version of any name that was dropped. Should such a name return, its versions continue above it. */
  get versionFloor(): number {
    return Number(this.documents.in(floorDocument.collection).get(floorDocument.id) ?? 0);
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

  /** Removes expired revisions, then the names that have nothing left. It yields so that the caller can pause. */
  *cleanUp(now: number): Generator<void> {
    yield* this.cleanHistory(now);
    const deleted = new Set<StoredConfig | undefined>();
    const oldest = now - this.retention.maxAgeMs;
    for (const config of this.configsByKey.values()) {
      if (!exists(config) && (config.deletedDraft?.deletedAt ?? -Infinity) < oldest) deleted.add(config);
    }
    if (deleted.size === 0) return;
    for (const { configId } of this.revisions.entries()) deleted.delete(this.configsById[configId]);
    for (const config of deleted) {
      // It may have been published again during a pause.
      if (config && this.configsById[config.id] === config) this.drop(config);
      yield;
    }
  }

  private *cleanHistory(now: number): Generator<void> {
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

  /** Gives back the space of removed rows if that is most of the database, and says whether it did. */
  shrink(): boolean {
    return this.sql.shrink();
  }

  export(): Uint8Array {
    this.saveAll();
    this.shrink();
    this.revisions.resumeIds();
    this.sql.run('UPDATE checkpoint SET sequence = ?', [this.sequence]);
    return this.sql.export();
  }

  close(): void {
    this.sql.close();
  }

  private applyConfig({ config, revision, text }: ConfigEffect): StoredConfig | undefined {
    if (!this.configsById[config.id]) {
      // Clean-up is not journaled, so a replay can meet the return of a name that it has not dropped yet.
      const namesake = this.configsByKey.get(keyId(config));
      if (namesake) this.drop(namesake);
    }
    const previous = this.remember(config);
    this.unsaved.set(config.id, config);
    if (revision) this.revisions.add(config.id, revision, text);
    // Every use is counted before any is released, since a delete moves one text from field to field.
    const changed = draftFields.filter((field) => config[field]?.hash !== previous?.[field]?.hash);
    for (const field of changed) {
      if (config[field]) this.contents.retain(config[field], field === 'draft' ? text : undefined);
    }
    for (const field of changed) if (previous?.[field]) this.contents.release(previous[field].hash);
    if (previous?.formal && previous.formal.hash !== config.formal?.hash) this.contents.uncache(previous.formal);
    return previous;
  }

  private forget(key: ConfigKey): void {
    const config = this.configsByKey.get(keyId(key));
    if (config) this.revisions.forget(config);
  }

  /** Removes every trace of a deleted config. A checkpoint holds both this and the raised floor, or neither. */
  private drop(config: StoredConfig): void {
    this.documents.apply({ op: 'document', ...floorDocument, value: Math.max(this.versionFloor, config.version) });
    this.revisions.forget(config);
    if (config.deletedDraft) this.contents.release(config.deletedDraft.hash);
    this.configsById[config.id] = undefined;
    this.configsByKey.delete(keyId(config));
    this.unsaved.delete(config.id);
    this.sql.run('DELETE FROM configs WHERE id = ?', [config.id]);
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
