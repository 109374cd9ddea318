/** From files to the items of an import. */
import {
  checkTotalBytes,
  sampleOf,
  transferLimits,
  type ImportContents,
  type ImportItem,
  type Reason,
} from '../../model/transfer.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { decoderFor, decodeText, type Decode } from '../../runtime/text.ts';
import { decodeUtf8 } from '../../runtime/utf8.ts';
import { layOut, type Placed } from './layout.ts';
import type { ReadOptions, SourceFile } from './source-file.ts';

/** Files that are laid out as `group/dataId`, for one namespace. */
export async function readContents(
  files: readonly SourceFile[],
  { encoding, ...options }: ReadOptions,
): Promise<ImportContents> {
  const decode = decoderFor(encoding);
  const { placed, leftOut, notes } = await layOut(files, { ...options, decode });
  let total = 0;
  const items = await mapInSlices(placed, (one) => {
    const read = one.file.read();
    if (typeof read !== 'string') checkTotalBytes((total += read.length));
    return toItem(one, read, decode);
  });
  return { items: [...items, ...leftOut], namespaces: [], notes };
}

export async function readItems(files: readonly SourceFile[], options: ReadOptions): Promise<ImportItem[]> {
  return [...(await readContents(files, options)).items];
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
  return content === certain ? { path, config } : { path, config, sample: sampleOf(content) };
}
