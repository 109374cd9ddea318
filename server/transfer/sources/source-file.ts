import type { Reason } from '../../model/transfer.ts';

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
