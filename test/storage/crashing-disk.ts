import { basename, dirname } from 'node:path';
import type { Disk } from '../../server/storage/embedded/disk.ts';

interface Inode {
  bytes: Buffer;
  flushed: Buffer;
}

const systemError = (code: string) => Object.assign(new Error(code), { code, errno: -1 });

/** Where the unflushed bytes lie. They may have gone over zeros, and zeros that make the file longer do not count. */
function unflushedRange({ bytes, flushed }: Inode) {
  const isNew = (byte: number, at: number) => byte !== (flushed[at] ?? 0);
  const end = bytes.findLastIndex(isNew) + 1;
  return end === 0 ? { start: bytes.length, end: bytes.length } : { start: bytes.findIndex(isNew), end };
}

/** What a power cut leaves of data and of names that were not flushed. */
export const aftermaths = {
  'nothing unflushed': { names: 'flushed', data: (file: Inode) => file.flushed },
  everything: { names: 'current', data: (file: Inode) => file.bytes },
  'names without their data': { names: 'current', data: (file: Inode) => file.flushed },
  'half of the new bytes': {
    names: 'current',
    data(file: Inode) {
      const { start, end } = unflushedRange(file);
      const half = (start + end) >> 1;
      return Buffer.concat([file.bytes.subarray(0, half), file.flushed.subarray(half, file.bytes.length)]);
    },
  },
  'the new length, with a sector missing': {
    names: 'current',
    data(file: Inode) {
      const { bytes } = file;
      const { start } = unflushedRange(file);
      return Buffer.from(bytes).fill(0, start, Math.min(bytes.length, start - (start % 512) + 512));
    },
  },
};

/** A disk in memory that knows what was flushed, and that can be made to fail at any step. */
export class CrashingDisk implements Disk {
  readonly files = new Map<string, Inode>();
  private flushedFiles = new Map<string, Inode>();
  steps = 0;
  /** Returns an error code to fail the step with. */
  beforeStep: (operation: string, path: string) => string | undefined = () => undefined;
  /** Flushes of these paths do nothing, as if the store had left them out. */
  ignoresFlush: (path: string) => boolean = () => false;

  afterPowerCut(aftermath: keyof typeof aftermaths): CrashingDisk {
    const { names, data } = aftermaths[aftermath];
    const next = new CrashingDisk();
    for (const [path, file] of names === 'flushed' ? this.flushedFiles : this.files) {
      next.files.set(path, { bytes: data(file), flushed: data(file) });
    }
    next.flushedFiles = new Map(next.files);
    return next;
  }

  private async step(operation: string, path: string) {
    await Promise.resolve();
    this.steps++;
    const code = this.beforeStep(operation, path);
    if (code) throw systemError(code);
  }

  async list(folder: string) {
    return [...this.files.keys()].filter((path) => dirname(path) === folder).map((path) => basename(path));
  }

  async read(path: string) {
    return Buffer.from(this.files.get(path)!.bytes);
  }

  async open(path: string) {
    await this.step('open', path);
    const file = this.files.get(path) ?? { bytes: Buffer.alloc(0), flushed: Buffer.alloc(0) };
    this.files.set(path, file);
    const put = (bytes: Uint8Array, position: number) => {
      file.bytes = Buffer.concat([file.bytes], Math.max(file.bytes.length, position + bytes.length));
      file.bytes.set(bytes, position);
    };
    return {
      write: async (bytes: Uint8Array, position: number) => {
        // A write that fails has still left its first part.
        put(bytes.subarray(0, bytes.length >> 1), position);
        await this.step('write', path);
        put(bytes, position);
      },
      flush: async () => {
        await this.step('flush', path);
        if (!this.ignoresFlush(path)) file.flushed = file.bytes;
      },
      truncate: async (size: number) => {
        await this.step('truncate', path);
        file.bytes = file.bytes.subarray(0, size);
      },
      isInPlace: (size: number) => this.files.get(path) === file && file.bytes.length >= size,
      close: async () => undefined,
    };
  }

  async rename(from: string, to: string) {
    await this.step('rename', to);
    this.files.set(to, this.files.get(from)!).delete(from);
  }

  async remove(path: string) {
    await this.step('remove', path);
    this.files.delete(path);
  }

  async makeFolder() {
    // Folders exist as soon as a file names them.
  }

  async flushFolder(folder: string) {
    await this.step('flushFolder', folder);
    if (this.ignoresFlush(folder)) return;
    const inside = ([path]: [string, Inode]) => dirname(path) === folder;
    this.flushedFiles = new Map([
      ...[...this.flushedFiles].filter((entry) => !inside(entry)),
      ...[...this.files].filter(inside),
    ]);
  }
}
