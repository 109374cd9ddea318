import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from '../../model/errors.ts';
import { Slices, inSlices } from '../../runtime/slices.ts';
import { Turns } from '../../runtime/turns.ts';
import { isFleeting } from '../collections.ts';
import type { DocumentEffect } from '../effects.ts';
import { realDisk, replaceFile } from '../embedded/disk.ts';
import { contentsOf, type Copy } from './copy.ts';
import type { Note } from './rows.ts';

const minDelayMs = 1000;
/** Saving takes at most about one part in this many of a node's time. */
const restRatio = 100;

/** The copy in the data folder, from which a node starts while the database is away. Each line is one JSON value. */
export class CopyFile {
  private readonly path: string;
  private readonly header: string;
  private readonly saves = new Turns();
  private timer: NodeJS.Timeout | undefined;
  private lastSaveMs = 0;

  constructor(
    dataDir: string,
    database: string,
    private readonly copy: Copy,
    private readonly log: Log,
  ) {
    this.path = join(dataDir, 'mysql-copy.jsonl');
    this.header = JSON.stringify({ format: 1, database });
  }

  /** False if there is no whole copy of this database. */
  async load(): Promise<boolean> {
    const { copy } = this;
    const entries: (Note | DocumentEffect)[] = [];
    try {
      const lines = linesOf(await readFile(this.path));
      if (lines.next().value !== this.header) return false;
      await inSlices(lines, (line) => entries.push(JSON.parse(line) as Note | DocumentEffect));
    } catch {
      return false;
    }
    for (const entry of entries) {
      if ('op' in entry) copy.putDocument(entry);
      else copy.put({ ...entry.config, id: copy.newConfigId() }, (hash) => entry.texts[hash]);
    }
    return true;
  }

  saveSoon(): void {
    this.timer ??= setTimeout(() => void this.flush(), Math.max(minDelayMs, this.lastSaveMs * restRatio)).unref();
  }

  /** Saves now what was due later. */
  async flush(): Promise<void> {
    const isDue = this.timer !== undefined;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!isDue) return this.saves.settled();
    await this.saves
      .take(() => this.save())
      .catch((error: unknown) => this.log('The copy of the database could not be saved.', error));
  }

  private async save(): Promise<void> {
    const { copy } = this;
    const slices = new Slices();
    const lines = [Buffer.from(`${this.header}\n`)];
    const add = (entry: Note | DocumentEffect): unknown => lines.push(Buffer.from(`${JSON.stringify(entry)}\n`));
    for (const config of copy.configs.values()) {
      add({ config, texts: Object.fromEntries(contentsOf(config).map((each) => [each.hash, copy.texts.text(each)])) });
      if (slices.due) await slices.pause();
    }
    for (const [collection, values] of copy.collections) {
      if (!isFleeting(collection)) for (const [id, value] of values) add({ op: 'document', collection, id, value });
    }
    this.lastSaveMs = slices.busyMs;
    await replaceFile(realDisk, this.path, Buffer.concat(lines));
  }
}

function* linesOf(bytes: Buffer): Generator<string> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf('\n', start);
    if (end < 0) throw new Error('The file ends in the middle of a line.');
    yield bytes.toString('utf8', start, end);
    start = end + 1;
  }
}
