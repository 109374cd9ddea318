/** Works out from paths and metadata alone which config each file stands for. */
import { ConfdeskError } from '../../errors.ts';
import { defaultGroup, nameId, type ConfigKey } from '../../formats/config-key.ts';
import { typeFromExtension } from '../../formats/config-type.ts';
import { isSystemFile, isSystemFolder } from '../../formats/system-files.ts';
import type { LeftOut, Reason } from '../../formats/transfer.ts';
import { decodeName, shortName } from './file-names.ts';
import {
  appNameKey,
  badMetadata,
  metadataName,
  oldMetadataName,
  parseMetadata,
  parseOldMetadata,
  type Described,
} from './metadata.ts';
import type { SourceFile } from './source-file.ts';
import { decodeUtf8, type Decode } from './text.ts';

export interface LayoutOptions {
  readonly namespace: string;
  /** Puts every config in this group, whatever its folder. */
  readonly group?: string;
  /** For names and metadata that are not UTF-8. */
  readonly decode?: Decode;
  /** Takes the top as it is, never as a wrapper, so that adding a file cannot change what the others mean. */
  readonly fixedTop?: boolean;
}

export interface Placed {
  readonly file: SourceFile;
  readonly path: string;
  readonly key: ConfigKey;
  readonly described: Described | undefined;
}

export interface Layout {
  readonly placed: Placed[];
  readonly leftOut: LeftOut[];
  /** All that `.metadata.yml` lists. */
  readonly described: Described[];
}

interface Entry {
  readonly file: SourceFile;
  readonly path: string;
  readonly parts: string[];
}

const nameOf = ({ parts }: Entry): string => parts.at(-1) ?? '';
const isMetadata = (entry: Entry): boolean => [metadataName, oldMetadataName].includes(nameOf(entry));
const inSystemFolder = ({ parts }: Entry): boolean => parts.slice(0, -1).some(isSystemFolder);
const isLitter = (entry: Entry): boolean => inSystemFolder(entry) || isSystemFile(nameOf(entry));
const looksLikeConfig = (entry: Entry): boolean =>
  !nameOf(entry).startsWith('.') && !['text', 'html'].includes(typeFromExtension(nameOf(entry)));

export function layOut(files: readonly SourceFile[], options: LayoutOptions): Layout {
  const { namespace, decode } = options;
  const leftOut: LeftOut[] = [];
  const entries = files.flatMap((file): Entry[] => {
    const path = file.rawPath ? decode?.(file.rawPath)?.replaceAll('\\', '/') : file.path;
    const entry = { file, path: path ?? file.path, parts: (path ?? file.path).split('/').filter(isStep) };
    if (path !== undefined || isLitter(entry)) return [entry];
    leftOut.push({ path: file.path, outcome: 'invalid', reason: decode ? 'wrong-encoding' : 'name-not-utf8' });
    return [];
  });

  const top = options.fixedTop ? [] : findTop(entries);
  const below = ({ parts }: Entry): string[] =>
    top.every((step, depth) => parts[depth] === step) ? parts.slice(top.length) : [];
  const metadataText = (name: string): string | undefined => {
    const bytes = entries.find((entry) => below(entry).length === 1 && nameOf(entry) === name)?.file.read();
    if (bytes === undefined) return undefined;
    const text = typeof bytes === 'string' ? undefined : (decodeUtf8(bytes) ?? decode?.(bytes));
    if (text === undefined) throw badMetadata('cannot be read as UTF-8', name);
    return text;
  };
  const [metadata, oldMetadata] = [metadataText(metadataName), metadataText(oldMetadataName)];
  const described = metadata === undefined ? [] : parseMetadata(metadata);
  const appNames = parseOldMetadata(oldMetadata ?? '');
  const byFileName = indexByFileName(described, new Set(entries.map((entry) => nameId(nameAt(below(entry))))));
  const hasGroups = entries.some((entry) => below(entry).length > 1 && !isLitter(entry));

  const placed: Placed[] = [];
  for (const entry of entries) {
    const { file, path } = entry;
    const steps = below(entry);
    if (steps.length === 1 && isMetadata(entry)) continue;
    const { group, dataId } = nameAt(steps);
    const listed = steps.length <= 2 ? byFileName.get(nameId({ group, dataId })) : undefined;
    const reason = listed ? undefined : whyNoConfig(entry, steps.length, hasGroups);
    if (reason) {
      // A link may stand for a whole group folder, which must not go missing unnoticed.
      const isLink = reason === 'outside-group' && file.isLink;
      leftOut.push(isLink ? { path, outcome: 'invalid', reason: 'link' } : { path, outcome: 'ignored', reason });
      continue;
    }
    const appName = appNames.get(appNameKey({ group, dataId }));
    const key = { namespace, group: options.group ?? listed?.group ?? group, dataId: listed?.dataId ?? dataId };
    const byOldFormat = appName === undefined ? undefined : { group, dataId, details: { appName } };
    placed.push({ file, path, key, described: listed ?? byOldFormat });
  }

  const found = new Set(placed.map((file) => file.described));
  for (const { group, dataId } of described.filter((item) => !found.has(item))) {
    leftOut.push({ path: [...top, group, dataId].join('/'), outcome: 'ignored', reason: 'no-file' });
  }
  return { placed, leftOut, described };
}

function nameAt(steps: readonly string[]): { group: string; dataId: string } {
  const [dataId = '', group = defaultGroup] = steps.map(decodeName).reverse();
  return { group, dataId };
}

function isStep(part: string): boolean {
  return part !== '' && part !== '.';
}

function whyNoConfig(entry: Entry, depth: number, hasGroups: boolean): Reason | undefined {
  if (isLitter(entry)) return 'system-file';
  if (depth > 2) return 'too-deep';
  if (depth === 2) return undefined;
  const isAbout = /^(readme|licen[cs]e|changelog)(\.|$)/i.test(nameOf(entry));
  return depth === 1 && (looksLikeConfig(entry) || (!hasGroups && !isAbout)) ? undefined : 'outside-group';
}

/** The folders that wrap the groups: those above the metadata or, without any, those that all files share. */
function findTop(entries: readonly Entry[]): string[] {
  const marked = entries
    .filter((entry) => isMetadata(entry) && !inSystemFolder(entry))
    .map(({ parts }) => parts.slice(0, -1))
    .sort((a, b) => a.length - b.length);
  const [first] = marked;
  if (first) {
    const other = marked.find((folder) => first.some((step, depth) => folder[depth] !== step));
    if (!other) return first;
    const message = `There are several exports here, in ${first.join('/')} and ${other.join('/')}. Import one at a time.`;
    throw new ConfdeskError('invalid', message);
  }

  const files = entries.filter((entry) => !isLitter(entry));
  const top: string[] = [];
  for (;;) {
    const depth = top.length;
    const step = files[0]?.parts[depth];
    if (step === undefined || files.some(({ parts }) => parts[depth] !== step)) return top;
    // A folder that mostly holds configs itself is a group, even if it has a subfolder.
    const direct = files.filter((entry) => entry.parts.length === depth + 2 && looksLikeConfig(entry));
    if (files.filter(({ parts }) => parts.length > depth + 2).length <= direct.length) return top;
    top.push(step);
  }
}

/** An item with no file of its own name may have one under another spelling. */
function indexByFileName(described: readonly Described[], present: ReadonlySet<string>): Map<string, Described> {
  // Unpacking on Windows turns a colon into an underscore.
  const spellings = (name: string): Set<string> =>
    new Set([name, name.normalize('NFC'), name.replaceAll(':', '_'), name.length > 20 ? shortName(name) : name]);
  const index = new Map<string, Described>();
  for (const item of described.filter((candidate) => !present.has(nameId(candidate)))) {
    for (const group of spellings(item.group)) {
      for (const dataId of spellings(item.dataId)) index.set(nameId({ group, dataId }), item);
    }
  }
  for (const item of described) index.set(nameId(item), item);
  return index;
}
