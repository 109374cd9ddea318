import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { checkFileCount, checkTotalBytes, type ImportContents, type SourceKind } from '../../model/transfer.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import type { ReadOptions } from '../../transfer/sources/source-file.ts';
import { openSource, sourceOfFile, sourceOfFiles, type Source } from '../../transfer/sources/source.ts';
import type { Tool } from '../toolbox.ts';

interface Upload {
  /** Of the folder that the files came from. */
  readonly name?: string;
  readonly files: readonly { readonly path: string; readonly base64: string }[];
}

interface Staged {
  readonly source: Source;
  /** Previews under other policies share its text. */
  latest?: { readonly options: string; readonly contents: ImportContents };
  /** Each frees the text that one of its previews holds. */
  readonly releases: (() => void)[];
}

const keepMs = 30 * 60_000;

/** Holds what is about to be imported, so that it is sent once however often it is previewed. */
export class Staging implements Tool {
  private readonly staged = new LRUCache<string, Staged>({
    max: 4,
    ttl: keepMs,
    ttlAutopurge: true,
    dispose: ({ releases }) => releases.forEach((release) => release()),
  });

  async add(from: { readonly path: string } | Upload): Promise<{ id: string; kind: SourceKind }> {
    const id = randomUUID();
    const source = 'path' in from ? await openSource(from.path) : await openUpload(from);
    this.staged.set(id, { source, releases: [] });
    return { id, kind: source.kind };
  }

  async read(id: string, { namespace, group, encoding }: ReadOptions): Promise<ImportContents> {
    const staged = this.staged.get(id);
    if (!staged) throw new ConfdeskError('not-found', say('transfer.expired'));
    const options = JSON.stringify([namespace, group, encoding]);
    if (staged.latest?.options === options) return staged.latest.contents;
    const contents = await staged.source.read({ namespace, group, encoding });
    staged.latest = { options, contents };
    return contents;
  }

  /** Calls `release` when these files are dropped, or now if they have been. */
  onDrop(id: string, release: () => void): void {
    const staged = this.staged.get(id);
    if (staged) staged.releases.push(release);
    else release();
  }

  drop(id: string): void {
    this.staged.delete(id);
  }

  close(): void {
    this.staged.clear();
  }
}

async function openUpload({ name = '', files: sent }: Upload): Promise<Source> {
  checkFileCount(sent.length);
  const files = await mapInSlices(sent, ({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') }));
  checkTotalBytes(files.reduce((sum, { bytes }) => sum + bytes.length, 0));
  const [only] = files;
  if (only && files.length === 1 && !only.path.includes('/')) return sourceOfFile(only.path, only.bytes);
  return sourceOfFiles(
    name,
    files.map(({ path, bytes }) => ({ path, read: () => bytes })),
  );
}
