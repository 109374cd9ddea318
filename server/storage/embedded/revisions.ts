import type { SqlValue } from 'sql.js';
import type { Revision, StoredConfig, StoredRevision } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Contents } from './contents.ts';
import { drain } from './drain.ts';
import { isLive, revisionOverheadBytes, type History, type RevisionEntry } from './retention.ts';
import type { Sql } from './sql.ts';

type EntryRow = [id: number, configId: number, ordinal: number, at: number, size: number];

interface Unsaved extends RevisionEntry {
  readonly revision: Revision;
}

/** The history of every config. Saved revisions are always older than unsaved ones. */
export class Revisions implements History {
  private readonly saved = new Map<number, RevisionEntry>();
  private readonly unsaved = new Map<number, Unsaved>();
  private readonly unsavedByConfig = new Map<number, Set<Unsaved>>();
  private totalBytes = 0;
  private lastId = 0;

  constructor(
    private readonly sql: Sql,
    private readonly contents: Contents,
  ) {}

  /** Call once, before any other method. */
  async load(): Promise<void> {
    const rows = this.sql.jsonRows<EntryRow>('revisions', 'json_array(id, config_id, ordinal, at, size)');
    await inSlices(rows, ([id, configId, ordinal, at, size]) => {
      this.saved.set(id, { id, configId, ordinal, at, size });
      this.totalBytes += size + revisionOverheadBytes;
    });
    this.resumeIds();
  }

  get bytes(): number {
    return this.totalBytes;
  }

  get unsavedBytes(): number {
    return this.unsaved.size * revisionOverheadBytes;
  }

  *entries(): Generator<RevisionEntry> {
    yield* this.saved.values();
    yield* this.unsaved.values();
  }

  /** Newest first. */
  of(configId: number, limit = Infinity, offset = 0): StoredRevision[] {
    const unsaved = this.unsavedOf(configId).reverse();
    const newer = unsaved.slice(offset, offset + limit).map(fromUnsaved);
    const query = 'SELECT id, config_id, json FROM revisions WHERE config_id = ? ORDER BY id DESC LIMIT ? OFFSET ?';
    const rest = [Math.min(limit - newer.length, this.saved.size), Math.max(0, offset - unsaved.length)];
    return newer.concat(this.sql.rows(query, [configId, ...rest]).map(fromRow));
  }

  count(configId: number): number {
    const saved = this.sql.number('SELECT count(*) FROM revisions WHERE config_id = ?', [configId]);
    return saved + (this.unsavedByConfig.get(configId)?.size ?? 0);
  }

  get(id: number): StoredRevision | undefined {
    const unsaved = this.unsaved.get(id);
    if (unsaved) return fromUnsaved(unsaved);
    return this.sql.rows('SELECT id, config_id, json FROM revisions WHERE id = ?', [id]).map(fromRow)[0];
  }

  add(configId: number, revision: Revision, text: string | undefined): void {
    const { ordinal, at, size } = revision;
    const id = ++this.lastId;
    this.contents.retain(revision, text);
    const unsaved = { id, configId, ordinal, at, size, revision };
    this.unsaved.set(id, unsaved);
    const others = this.unsavedByConfig.get(configId);
    if (others) others.add(unsaved);
    else this.unsavedByConfig.set(configId, new Set([unsaved]));
    this.totalBytes += size + revisionOverheadBytes;
  }

  /** Does nothing if it is gone already. */
  remove(id: number): void {
    const unsaved = this.unsaved.get(id);
    const entry = unsaved ?? this.saved.get(id);
    if (!entry) return;
    if (unsaved) {
      this.contents.release(unsaved.revision.hash);
      this.dropUnsaved(unsaved);
    } else {
      this.contents.release(String(this.sql.value('SELECT hash FROM revisions WHERE id = ?', [id])));
      this.sql.run('DELETE FROM revisions WHERE id = ?', [id]);
      this.saved.delete(id);
    }
    this.totalBytes -= entry.size + revisionOverheadBytes;
  }

  /** Removes all of a config's revisions but those of its live releases. */
  forget(config: StoredConfig): void {
    const ids = this.sql.rows('SELECT id FROM revisions WHERE config_id = ?', [config.id]);
    const saved = ids.flatMap(([id]) => this.saved.get(Number(id)) ?? []);
    for (const entry of [...saved, ...this.unsavedOf(config.id)]) if (!isLive(entry, config)) this.remove(entry.id);
  }

  save(): Generator<void> {
    return drain(this.unsaved, (unsaved) => {
      const { id, configId, ordinal, at, size, revision } = unsaved;
      const row = [id, configId, ordinal, at, size, revision.hash, JSON.stringify(revision)];
      this.sql.run('INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?)', row);
      this.saved.set(id, { id, configId, ordinal, at, size });
      this.dropUnsaved(unsaved);
    });
  }

  /** Called when a checkpoint is taken and when it is opened, so that replaying the journal assigns the same ids again. */
  resumeIds(): void {
    this.lastId = this.sql.number('SELECT max(id) FROM revisions');
  }

  private unsavedOf(configId: number): Unsaved[] {
    return [...(this.unsavedByConfig.get(configId) ?? [])];
  }

  private dropUnsaved(unsaved: Unsaved): void {
    this.unsaved.delete(unsaved.id);
    const ofConfig = this.unsavedByConfig.get(unsaved.configId);
    if (ofConfig?.delete(unsaved) && ofConfig.size === 0) this.unsavedByConfig.delete(unsaved.configId);
  }
}

function fromUnsaved({ id, configId, revision }: Unsaved): StoredRevision {
  return { id, configId, ...revision };
}

function fromRow([id, configId, json]: SqlValue[]): StoredRevision {
  return { id: Number(id), configId: Number(configId), ...(JSON.parse(String(json)) as Revision) };
}
