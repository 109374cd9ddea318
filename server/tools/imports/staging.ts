import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { checkFileCount, checkTotalBytes } from '../../model/transfer.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { openFile, openPath } from '../../transfer/sources/read.ts';
import type { SourceFile } from '../../transfer/sources/source-file.ts';
import type { Tool } from '../toolbox.ts';

export type ImportSource =
  { readonly path: string } | { readonly files: readonly { readonly path: string; readonly base64: string }[] };

const keepMs = 30 * 60_000;

/** Holds what is about to be imported, so that it is sent once and the import writes what its preview showed. */
export class Staging implements Tool {
  private readonly staged = new LRUCache<string, SourceFile[]>({ max: 4, ttl: keepMs, ttlAutopurge: true });

  async add(source: ImportSource): Promise<string> {
    const id = randomUUID();
    const files = 'path' in source ? await openPath(source.path) : await openUpload(source.files);
    this.staged.set(id, files.map(readOnce));
    return id;
  }

  get(id: string): SourceFile[] {
    const files = this.staged.get(id);
    if (!files) throw new ConfdeskError('not-found', say('transfer.expired'));
    return files;
  }

  drop(id: string): void {
    this.staged.delete(id);
  }

  close(): void {
    this.staged.clear();
  }
}

async function openUpload(sent: readonly { path: string; base64: string }[]): Promise<SourceFile[]> {
  checkFileCount(sent.length);
  const files = await mapInSlices(sent, ({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') }));
  checkTotalBytes(files.reduce((sum, { bytes }) => sum + bytes.length, 0));
  const [only] = files;
  if (only && files.length === 1) return openFile(only.path, only.bytes);
  return files.map(({ path, bytes }) => ({ path, read: () => bytes }));
}

function readOnce(file: SourceFile): SourceFile {
  let bytes: ReturnType<SourceFile['read']> | undefined;
  return { ...file, read: () => (bytes ??= file.read()) };
}
