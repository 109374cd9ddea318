import type { ImportContents, Reason } from '../../model/transfer.ts';

/** A file of a zip, a folder or an upload. */
export interface SourceFile {
  /** Below the source's top, with forward slashes. */
  readonly path: string;
  /** Set where the name is not UTF-8, so that `path` is only an approximation. */
  readonly rawPath?: Uint8Array;
  readonly isLink?: boolean;
  /** The bytes, or why there are none. */
  read(): Uint8Array | Reason;
  /** For a zip or a dump on disk, which may be larger than `read` allows. */
  readLarge?(maxBytes: number): Promise<Uint8Array | Reason>;
}

export interface ReadOptions {
  /** Where configs go. A source with namespaces of its own sends only those of `public` here. */
  readonly namespace: string;
  /** Puts every config in this group. */
  readonly group?: string;
  /** For the files that are not UTF-8. */
  readonly encoding?: string;
  /** A server wrote these files, so a UTF-8 byte-order mark is part of a config. By default the metadata tells. */
  readonly verbatim?: boolean;
}

export type Read = (options: ReadOptions) => Promise<ImportContents>;
