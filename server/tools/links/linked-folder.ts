/** Follows one linked folder: publishes its saves, and settles a difference as the user chooses. */
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import type { Core } from '../../core/index.ts';
import { fileMedium, fileOf, fileTargets, stateOf, type PathState } from '../../core/plans/file-medium.ts';
import { fingerprintOf, refuseMovedOn, type Medium } from '../../core/plans/plan.ts';
import { keyId, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { LeftOut } from '../../model/transfer.ts';
import { inSlices } from '../../runtime/slices.ts';
import { decodeLossily } from '../../runtime/text.ts';
import { Turns } from '../../runtime/turns.ts';
import { FolderEvents } from './folder-events.ts';
import { FolderReader, type ConfigFile, type Look } from './folder-reader.ts';
import { linkCollection, type Link, type LinkedFile, type Sighting } from './model.ts';
import { holdsContentOf, isUnsaved, linkAuthor, publishFile, Sightings } from './sightings.ts';

const afterEventMs = 20;
const minPauseMs = 2000;
/** Keeps polling to about a fiftieth of one core, however many files there are. */
const pausePerBusyMs = 50;

/** The fingerprints of the two sides that the user chose between. Empty stands for none. */
export interface Seen {
  readonly fileSeen: string;
  readonly configSeen: string;
}

export class LinkedFolder {
  /** Why the folder is not being followed at the moment. */
  problem: { readonly missing: boolean; readonly reason: Message } | undefined;
  private readonly sightings: Sightings;
  private reader: FolderReader;
  private readonly events = new FolderEvents(() => this.scanIn(afterEventMs));
  private readonly turns = new Turns();
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private scanWaiting: Promise<void> | undefined;
  private closed = false;

  constructor(
    private readonly core: Core,
    link: Link,
  ) {
    this.sightings = new Sightings(core, link.id);
    this.reader = this.readerFor(link);
  }

  /** As it is saved now, which the reader catches up with at the next scan. */
  get link(): Link {
    return this.core.collection<Link>(linkCollection).get(this.reader.link.id) ?? this.reader.link;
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
    const files = leftOut.map((file) => this.describeLeftOut(file));
    await inSlices(this.sightings.all(), (sighting) => {
      const id = keyId(sighting.key);
      const file = (configs.has(id) || !explained.has(id)) && this.compare(sighting);
      if (file) files.push(file);
    });
    return files;
  }

  file(key: ConfigKey): LinkedFile | undefined {
    const id = keyId(key);
    const problem = this.reader.latest.leftOut.find((file) => file.key && keyId(file.key) === id);
    return problem ? this.describeLeftOut(problem) : this.compare(this.sightings.get(key));
  }

  /** Both sides as they are now. */
  sides(key: ConfigKey): Promise<Seen & { file: string; config: string }> {
    return this.turns.take(async () => {
      const { state, file } = await this.openFile(key);
      const release = this.core.configs.get(key)?.formal;
      const bytes = Buffer.from(state?.is === 'file' ? state.base64 : '', 'base64');
      return {
        // Whatever a write-back would replace is shown, even if it no longer stands for this config.
        file: file?.config?.content ?? decodeLossily(bytes),
        fileSeen: file?.bytesMd5 ?? fingerprintOf(fileTargets, state),
        config: release ? this.core.configs.text(release) : '',
        configSeen: this.core.edits.fingerprint({ ...key, ignoreDraft: true }),
      };
    });
  }

  /** Writes the config to its file, or publishes the file, unless either has changed since the user saw it. */
  resolve(key: ConfigKey, winner: 'config' | 'file', { fileSeen, configSeen }: Seen): Promise<{ undo: string }> {
    const { core } = this;
    return this.turns.take(async () => {
      const { path, state, file } = await this.openFile(key);
      const target = { ...key, ignoreDraft: true };
      const fileNow = file?.bytesMd5 ?? fingerprintOf(fileTargets, state);
      refuseMovedOn(fileTargets, fileNow === fileSeen ? [] : [path], 'apply');

      if (winner === 'file') {
        const config = file?.config;
        if (!config) throw new ConfdeskError('not-found', say('links.no-file-to-keep'));
        const publish = (editor: ConfigEditor): object => {
          publishFile(editor, config);
          this.sightings.write(editor.transaction, key, this.sightings.of(file, false));
          return {};
        };
        return core.edits.edit([key], publish, { author: linkAuthor, seen: [{ ...target, fingerprint: configSeen }] });
      }
      refuseMovedOn({ name: sayKey }, core.edits.fingerprint(target) === configSeen ? [] : [key], 'apply');
      const release = core.configs.get(key)?.formal;
      if (!release) throw new ConfdeskError('not-found', say('links.no-config-to-keep'));
      if (file?.placed.file.rawPath) throw new ConfdeskError('invalid', say('links.name-not-utf8', { path }), { path });
      refuseMovedOn(fileTargets, fingerprintOf(fileTargets, state) === fileSeen ? [] : [path], 'apply');
      const plan = [{ target: path, seen: state, wanted: fileOf(core.configs.text(release)) }];
      const medium = this.undoingAsNoSave(fileMedium({ roots: [this.link.path] }, plan), key);
      const applied = await core.plans.apply(medium, plan);
      await this.scanNow();
      return applied;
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
    if (!this.readsCurrentLink()) this.reader = this.readerFor(this.link);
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
      this.events.follow(link.path, [...reader.folders]);
      core.changes.mark('links');
    }
    this.scanIn(reader.unsettled ? afterEventMs : Math.max(minPauseMs, reader.listMs * pausePerBusyMs));
  }

  /** As one write, so that a checkout of many files reaches clients whole. */
  private async publishChanges({ configs }: Look): Promise<void> {
    await this.core.configs.editInSlices(linkAuthor, (editor) =>
      inSlices(this.readsCurrentLink() ? configs.values() : [], (file) => {
        const { key } = file.placed;
        const last = this.sightings.get(key);
        if (last && isUnsaved(file, last)) {
          const sighting = this.sightings.of(file, last.held);
          if (!isDeepStrictEqual(sighting, last)) this.sightings.write(editor.transaction, key, sighting);
          return;
        }
        // It was read earlier if a second file for the same config held it back.
        const { config, bytesMd5 } = file.config ? file : (this.readAgain(key) ?? file);
        if (!config || bytesMd5 !== file.bytesMd5) return;
        this.sightings.write(editor.transaction, key, this.sightings.offer(editor, file, config));
      }),
    );
  }

  /** An undo puts the sighting back too. Otherwise the old text would pass for a save, and replace the config's edit. */
  private undoingAsNoSave(medium: Medium<string, PathState>, key: ConfigKey): Medium<string, PathState> {
    const sighting = this.sightings.get(key);
    const open: typeof medium.open = (use, purpose) => {
      if (purpose === 'apply' || this.closed) return medium.open(use, purpose);
      return this.turns.take(async () => {
        const result = await medium.open(use, purpose);
        await this.core.transaction((transaction) => this.sightings.write(transaction, key, sighting));
        await this.scanNow();
        return result;
      });
    };
    return { ...medium, open };
  }

  /** What is at the path of a config's file now, and that file if it stands for the config. */
  private async openFile(key: ConfigKey): Promise<{ path: string; state?: PathState; file?: ConfigFile }> {
    await this.scanNow();
    if (this.problem) throw new ConfdeskError('not-found', this.problem.reason);
    const linked = this.file(key);
    if (!linked || linked.state === 'invalid') {
      throw new ConfdeskError(
        'not-found',
        say('links.no-readable-file', { config: sayKey(key), path: this.link.path }),
      );
    }
    const path = join(this.link.path, linked.path);
    return { path, state: stateOf(path), file: this.readAgain(key) };
  }

  private describeLeftOut({ outcome, ...file }: LeftOut): LinkedFile {
    const wasPublished = file.key !== undefined && this.sightings.get(file.key) !== undefined;
    return { ...file, state: outcome, unpublished: outcome === 'invalid' || wasPublished };
  }

  private compare(sighting: Sighting | undefined): LinkedFile | undefined {
    if (!sighting) return undefined;
    const { key, path, held } = sighting;
    const current = this.core.configs.get(key)?.formal?.md5;
    if (!this.reader.latest.configs.has(keyId(key))) {
      return current === undefined ? undefined : { key, path, state: 'missing', unpublished: false };
    }
    if (current === undefined) return { key, path, state: 'deleted', unpublished: held };
    if (holdsContentOf(current, sighting)) return { key, path, state: 'synced', unpublished: false };
    return { key, path, state: held ? 'both-changed' : 'edited', unpublished: held };
  }

  private readAgain(key: ConfigKey): ConfigFile | undefined {
    const placed = this.reader.latest.configs.get(keyId(key))?.placed;
    const file = placed && this.reader.read(placed);
    return file && 'md5' in file ? file : undefined;
  }

  private readerFor(link: Link): FolderReader {
    return new FolderReader(link, () => this.sightings.keysByPath());
  }

  private readsCurrentLink(): boolean {
    return isDeepStrictEqual(this.link, this.reader.link);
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
