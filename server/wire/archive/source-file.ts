import { ConfdeskError } from '../../errors.ts';
import { transferLimits, type Reason } from '../../formats/transfer.ts';

/** A file of a zip, a folder or an upload. */
export interface SourceFile {
  /** Below the source's top, with forward slashes. */
  readonly path: string;
  /** Set where the name is not UTF-8, so that `path` is only an approximation. */
  readonly rawPath?: Uint8Array;
  readonly isLink?: boolean;
  /** The bytes, or why there are none. */
  read(): Uint8Array | Reason;
}

export const mebibytes = (bytes: number): string => `${bytes / 1024 / 1024} MiB`;

export function checkFileCount(count: number): void {
  const max = transferLimits.files;
  if (count > max) throw new ConfdeskError('too-large', `There are more than ${max} files. Split them up.`, { max });
}

export function checkTotalBytes(bytes: number): void {
  const maxBytes = transferLimits.totalBytes;
  if (bytes <= maxBytes) return;
  throw new ConfdeskError('too-large', `The files hold more than ${mebibytes(maxBytes)}. Split them up.`, { maxBytes });
}
