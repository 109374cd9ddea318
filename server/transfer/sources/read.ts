/** From files to the items of an import. */
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { checkTotalBytes, transferLimits, type ImportItem, type Reason } from '../../model/transfer.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { decoderFor, decodeText, type Decode } from '../../runtime/text.ts';
import { decodeUtf8 } from '../../runtime/utf8.ts';
import { diskFailure } from '../disk-failure.ts';
import { listFolder } from './folder.ts';
import { layOut, type Placed } from './layout.ts';
import type { SourceFile } from './source-file.ts';
import { readZip } from './zip.ts';

export interface ReadOptions {
  readonly namespace: string;
  /** Puts every config in this group. */
  readonly group?: string;
  /** For the files that are not UTF-8. */
  readonly encoding?: string;
  /** A server wrote these files, so a UTF-8 byte-order mark is part of a config. By default the metadata tells. */
  readonly verbatim?: boolean;
}

/** A zip, a folder or one config file. */
export async function openPath(path: string): Promise<SourceFile[]> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) return await listFolder(path);
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) return [{ path: basename(path), read: () => 'link' }];
    checkTotalBytes(stats.size);
    return await openFile(basename(path), await readFile(path));
  } catch (error) {
    throw diskFailure(path, error, 'read');
  }
}

export async function openFile(name: string, bytes: Buffer): Promise<SourceFile[]> {
  const isZip = /\.zip$/i.test(name) || bytes.toString('latin1', 0, 4) === 'PK\x03\x04';
  return isZip ? readZip(bytes) : [{ path: name, read: () => bytes }];
}

export async function readItems(
  files: readonly SourceFile[],
  { encoding, ...options }: ReadOptions,
): Promise<ImportItem[]> {
  const decode = decoderFor(encoding);
  const { placed, leftOut } = await layOut(files, { ...options, decode });
  let total = 0;
  const items = await mapInSlices(placed, (one) => {
    const read = one.file.read();
    if (typeof read !== 'string') checkTotalBytes((total += read.length));
    return toItem(one, read, decode);
  });
  return [...items, ...leftOut];
}

export function toItem(
  { path, key, described, verbatim }: Placed,
  read: Uint8Array | Reason,
  decode: Decode | undefined,
): ImportItem {
  const bytes = typeof read !== 'string' && read.length > transferLimits.fileBytes ? 'too-large' : read;
  if (typeof bytes === 'string') return { path, key, outcome: 'invalid', reason: bytes };

  // UTF-16 without its mark can be valid UTF-8, full of NULs. Only an export is trusted to mean them.
  const isText = (text: string | undefined): text is string =>
    text !== undefined && (described !== undefined || verbatim === true || !text.includes('\0'));
  const certain = (verbatim ? decodeUtf8(bytes) : undefined) ?? decodeText(bytes);
  const content = isText(certain) ? certain : decode?.(bytes);
  if (!isText(content)) return { path, key, outcome: 'invalid', reason: decode ? 'wrong-encoding' : 'not-utf8' };
  if (content === '') return { path, key, outcome: 'ignored', reason: 'empty' };

  const config = { content, details: described?.details, encryptedDataKey: described?.encryptedDataKey, ...key };
  if (content === certain) return { path, config };
  const start = Math.max(0, content.search(/[^\0-~]/) - 20);
  return {
    path,
    config,
    sample: content
      .slice(start, start + 80)
      .replace(/\s+/g, ' ')
      .toWellFormed(),
  };
}
