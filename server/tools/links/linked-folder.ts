/**
 * One rule decides: a file is published when its content changes while the config still holds the file's previous
 * content. In every other case the two stay as they are, and differ until the user picks one.
 */
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Collection } from '../../core/collection.ts';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import type { Core } from '../../core/index.ts';
import { keyId, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import { Turns } from '../../runtime/turns.ts';
import { writeFiles } from '../../transfer/exports/folder.ts';
import { FolderEvents } from './folder-events.ts';
import { FolderReader, type ConfigFile, type Look } from './folder-reader.ts';
import { sightingCollection, type Link, type LinkedFile, type Sighting } from './model.ts';

const author = { via: 'linked-folder' };
const afterEventMs = 20;
const minPauseMs = 2000;
/** Keeps polling to about a fiftieth of one core, however many files there are. */
const pausePerBusyMs = 50;

/** The MD5s that the user saw when choosing a side. Empty stands for none. */
export interface Seen {
  readonly fileMd5: string;
  readonly configMd5: string;
}

export class LinkedFolder {
  /** Why the folder is not being followed at the moment. */
  problem: { readonly missing: boolean; readonly reason: Message } | undefined;
  private readonly sightings: Collection<Sighting>;
  private readonly reader: FolderReader;
  private readonly events = new FolderEvents(() => this.scanIn(afterEventMs));
  private readonly turns = new Turns();
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private scanWaiting: Promise<void> | undefined;
  private closed = false;

  constructor(
    private readonly core: Core,
    readonly link: Link,
  ) {
    this.sightings = core.collection(sightingCollection);
    this.reader = new FolderReader(link);
  }

  /** Never rejects: a failure becomes the `problem`, and the next scan tries again. */
  scan(): Promise<void> {
    return (this.scanWaiting ??= this.turns.take(() => {
      this.scanWaiting = undefined;
      return this.scanNow();
    }));
  }

  async files(): Promise<LinkedFile[]> {
    const { configs, leftOut } = this.reader.latest;
    const explained = new Set(leftOut.map(({ key }) => key && keyId(key)));
    const files: LinkedFile[] = leftOut.map(({ outcome, ...file }) => ({ state: outcome, ...file }));
    await inSlices(this.sightings.all().values(), (sighting) => {
      if (sighting.linkId !== this.link.id) return;
      const id = keyId(sighting.key);
      const file = (configs.has(id) || !explained.has(id)) && this.compare(id, sighting);
      if (file) files.push(file);
    });
    return files;
  }

  file(key: ConfigKey): LinkedFile | undefined {
    const id = keyId(key);
    const problem = this.reader.latest.leftOut.find((file) => file.key && keyId(file.key) === id);
    if (!problem) return this.compare(id, this.sightings.get(this.sightingId(id)));
    const { outcome, ...file } = problem;
    return { ...file, state: outcome };
  }

  /** Both sides as they are now. */
  async sides(key: ConfigKey): Promise<Seen & { file: string; config: string }> {
    await this.scan();
    const file = this.readAgain(key);
    const release = this.core.configs.get(key)?.formal;
    return {
      file: file?.config?.content ?? '',
      fileMd5: file?.md5 ?? '',
      config: release ? this.core.configs.text(release) : '',
      configMd5: release?.md5 ?? '',
    };
  }

  /** Writes the config to its file, or publishes the file, unless either has changed since the user saw it. */
  resolve(key: ConfigKey, winner: 'config' | 'file', seen: Seen): Promise<void> {
    return this.turns.take(async () => {
      await this.scanNow();
      if (this.problem) throw new ConfdeskError('not-found', this.problem.reason);
      const linked = this.file(key);
      if (!linked || linked.state === 'invalid') {
        throw new ConfdeskError(
          'not-found',
          say('links.no-readable-file', { config: sayKey(key), path: this.link.path }),
        );
      }
      const file = this.readAgain(key);
      const release = this.core.configs.get(key)?.formal;
      if ((file?.md5 ?? '') !== seen.fileMd5 || (release?.md5 ?? '') !== seen.configMd5 || this.reader.unsettled) {
        throw new ConfdeskError('conflict', say('links.changed-meanwhile'));
      }
      if (winner === 'config' && release) {
        await writeFiles(this.link.path, new Map([[linked.path, this.core.configs.text(release)]]));
        await this.scanNow();
      } else if (winner === 'file' && file?.config) {
        const { config } = file;
        await this.core.configs.edit(author, (editor) => {
          editor.publish({ ...config, expectedMd5: seen.configMd5 });
          this.note(editor, file, false);
        });
      } else throw new ConfdeskError('not-found', say(`links.no-${winner}-to-keep`));
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await this.turns.settled();
    this.events.close();
  }

  private async scanNow(): Promise<void> {
    if (this.closed) return;
    const { core, link, reader } = this;
    const problemBefore = this.problem;
    let look: Look | undefined;
    try {
      look = await reader.look();
      if (look) await this.publishChanges(look);
      this.problem = undefined;
    } catch (error) {
      reader.forget();
      this.problem = {
        missing: error instanceof ConfdeskError && error.code === 'not-found',
        reason: reasonFor(error),
      };
      if (!problemBefore && !(error instanceof ConfdeskError)) core.log(`Cannot follow ${link.path}.`, error);
    }
    if (look || !isDeepStrictEqual(this.problem, problemBefore)) {
      this.events.follow([link.path, ...[...reader.folders].map((folder) => join(link.path, folder))]);
      core.changes.mark('links');
    }
    this.scanIn(reader.unsettled ? afterEventMs : Math.max(minPauseMs, reader.listMs * pausePerBusyMs));
  }

  /** As one write, so that a checkout of many files reaches clients whole. */
  private async publishChanges({ configs }: Look): Promise<void> {
    await this.core.configs.editInSlices(author, (editor) =>
      inSlices(configs, ([id, file]) => {
        const { key, path } = file.placed;
        const last = this.sightings.read(editor.transaction, this.sightingId(id));
        if (last?.md5 === file.md5) {
          if (last.path !== path) this.note(editor, file, last.held);
          return;
        }
        // It was read earlier if a second file for the same config held it back.
        const { config, md5 } = file.config ? file : (this.readAgain(key) ?? file);
        if (!config || md5 !== file.md5) return;
        const current = editor.get(key)?.formal?.md5;
        const follows = current === last?.md5;
        // A save must not undo a change of type or description that was made here.
        if (follows) editor.publish(current === undefined ? config : { ...config, details: undefined });
        this.note(editor, file, !follows && current !== file.md5);
      }),
    );
  }

  private note({ transaction }: ConfigEditor, { placed: { key, path }, md5 }: ConfigFile, held: boolean): void {
    const sighting = { linkId: this.link.id, key: keyOf(key), path, md5, held };
    this.sightings.write(transaction, this.sightingId(keyId(key)), sighting);
  }

  private compare(id: string, sighting: Sighting | undefined): LinkedFile | undefined {
    if (!sighting) return undefined;
    const { key, path, md5, held } = sighting;
    const current = this.core.configs.byKeyId(id)?.formal?.md5;
    if (!this.reader.latest.configs.has(id)) return current === undefined ? undefined : { key, path, state: 'missing' };
    if (current === undefined) return { key, path, state: 'deleted' };
    return { key, path, state: current === md5 ? 'synced' : held ? 'both-changed' : 'edited' };
  }

  private readAgain(key: ConfigKey): ConfigFile | undefined {
    const placed = this.reader.latest.configs.get(keyId(key))?.placed;
    const file = placed && this.reader.read(placed);
    return file && 'md5' in file ? file : undefined;
  }

  private sightingId(id: string): string {
    return JSON.stringify([this.link.id, id]);
  }

  private scanIn(ms: number): void {
    const dueAt = performance.now() + ms;
    if (this.closed || dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => {
      this.dueAt = Infinity;
      void this.scan();
    }, ms).unref();
  }
}
