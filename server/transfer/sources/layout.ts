/** Works out from paths and metadata alone which config each file stands for. */
import { defaultGroup, nameId, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { isSystemFile, isSystemFolder } from '../../model/system-files.ts';
import type { LeftOut, Reason } from '../../model/transfer.ts';
import { inSlices, mapInSlices } from '../../runtime/slices.ts';
import type { Decode } from '../../runtime/text.ts';
import { decodeUtf8 } from '../../runtime/utf8.ts';
import { decodeName, shortName } from '../file-names.ts';
import { badMetadata, metadataName, oldMetadataName, type Described } from '../metadata.ts';
import { appNameKey, isOldExportName, parseOldMetadata, sharedAppNameKeys } from '../old-format.ts';
import { readMetadata } from './read-metadata.ts';
import type { SourceFile } from './source-file.ts';

export interface LayoutOptions {
  readonly namespace: string;
  /** Puts every config in this group, whatever its folder. */
  readonly group?: string;
  /** For names and metadata that are not UTF-8. */
  readonly decode?: Decode;
  /** Takes the top as it is, never as a wrapper, so that adding a file cannot change what the others mean. */
  readonly fixedTop?: boolean;
  /** Whether a server wrote these files. Without a fixed top, the default is to go by their metadata. */
  readonly verbatim?: boolean;
}

export interface Placed {
  readonly file: SourceFile;
  readonly path: string;
  readonly key: ConfigKey;
  readonly described: Described | undefined;
  /** A server wrote the file, so a UTF-8 byte-order mark is part of the config. */
  readonly verbatim?: boolean;
}

export interface Layout {
  readonly placed: Placed[];
  readonly leftOut: LeftOut[];
  /** All that `.metadata.yml` lists. */
  readonly described: Described[];
  readonly notes: Message[];
}

interface Entry {
  readonly file: SourceFile;
  readonly path: string;
  readonly parts: string[];
  readonly isSystem: boolean;
}

const nameOf = ({ parts }: Entry): string => parts.at(-1) ?? '';
const isMetadata = (entry: Entry): boolean => [metadataName, oldMetadataName].includes(nameOf(entry));
const inSystemFolder = (parts: readonly string[]): boolean => parts.slice(0, -1).some(isSystemFolder);
export const looksLikeConfig = (name: string): boolean =>
  !name.startsWith('.') && !['text', 'html'].includes(typeFromExtension(name));
const maxGroupsNamed = 8;

export async function layOut(files: readonly SourceFile[], options: LayoutOptions): Promise<Layout> {
  const { namespace, decode } = options;
  const { entries, leftOut } = await readPaths(files, decode);
  const top = options.fixedTop ? [] : findTop(entries);
  const located = await mapInSlices(entries, (entry) => {
    const steps = top.every((step, depth) => entry.parts[depth] === step) ? entry.parts.slice(top.length) : [];
    const name = nameAt(steps);
    return { entry, depth: steps.length, name, id: nameId(name) };
  });

  const atTop = located.filter(({ depth }) => depth === 1).map(({ entry }) => entry);
  const [metadata, oldMetadata] = [metadataName, oldMetadataName].map((name) => metadataText(atTop, name, decode));
  const described = metadata === undefined ? [] : await readMetadata(metadata);
  const appNames = parseOldMetadata(oldMetadata ?? '');
  const byFileName = await indexByFileName(described, new Set(located.map(({ id }) => id)));
  const hasGroups = located.some(({ entry, depth }) => depth > 1 && !entry.isSystem);

  const isOldExport = !options.fixedTop && metadata === undefined && (oldMetadata !== undefined || options.verbatim);
  const sharedKeys = sharedAppNameKeys(
    appNames.size > 0 ? located.filter(({ depth }) => depth === 2).map(({ name }) => name) : [],
  );

  const placed: Placed[] = [];
  const folderGroups = new Set<string>();
  await inSlices(located, ({ entry, depth, name, id }) => {
    if (depth === 1 && isMetadata(entry)) return;
    const { file, path } = entry;
    const { group, dataId } = name;
    const listed = depth <= 2 ? byFileName.get(id) : undefined;
    const isConfig = listed !== undefined || (isOldExport && depth === 2 && isOldExportName(name));
    const reason = isConfig ? undefined : whyNoConfig(entry, depth, hasGroups);
    if (reason) {
      // A link may stand for a whole group folder, which must not go missing unnoticed.
      const isLink = reason === 'outside-group' && file.isLink;
      leftOut.push(isLink ? { path, outcome: 'invalid', reason: 'link' } : { path, outcome: 'ignored', reason });
      return;
    }
    if (!listed && !isOldExport && options.group === undefined && group !== defaultGroup) folderGroups.add(group);
    const appName = sharedKeys.has(appNameKey(name)) ? undefined : appNames.get(appNameKey(name));
    const key = { namespace, group: options.group ?? listed?.group ?? group, dataId: listed?.dataId ?? dataId };
    const byOldFormat = appName === undefined ? undefined : { group, dataId, details: { appName } };
    const isExported = !options.fixedTop && (listed !== undefined || oldMetadata !== undefined);
    placed.push({ file, path, key, described: listed ?? byOldFormat, verbatim: options.verbatim ?? isExported });
  });

  const found = new Set(placed.map((file) => file.described));
  for (const { group, dataId } of described.filter((item) => !found.has(item))) {
    leftOut.push({ path: [...top, group, dataId].join('/'), outcome: 'ignored', reason: 'no-file' });
  }
  const groups =
    [...folderGroups].slice(0, maxGroupsNamed).join(', ') + (folderGroups.size > maxGroupsNamed ? ', …' : '');
  const notes = [
    ...(groups === '' ? [] : [say('transfer.note.folder-groups', { groups })]),
    ...[...sharedKeys].filter((key) => appNames.has(key)).map((key) => say('transfer.note.shared-app', { key })),
  ];
  return { placed, leftOut, described, notes };
}

/** Leaves out the files whose names cannot be decoded. */
async function readPaths(
  files: readonly SourceFile[],
  decode: Decode | undefined,
): Promise<{ entries: Entry[]; leftOut: LeftOut[] }> {
  const entries: Entry[] = [];
  const leftOut: LeftOut[] = [];
  await inSlices(files, (file) => {
    const decoded = file.rawPath ? decode?.(file.rawPath)?.replaceAll('\\', '/') : file.path;
    const path = decoded ?? file.path;
    const parts = path.split('/').filter(isStep);
    const isSystem = inSystemFolder(parts) || isSystemFile(parts.at(-1) ?? '');
    if (decoded !== undefined || isSystem) entries.push({ file, path, parts, isSystem });
    else leftOut.push({ path, outcome: 'invalid', reason: decode ? 'wrong-encoding' : 'name-not-utf8' });
  });
  return { entries, leftOut };
}

function metadataText(atTop: readonly Entry[], name: string, decode: Decode | undefined): string | undefined {
  const bytes = atTop.find((entry) => nameOf(entry) === name)?.file.read();
  if (bytes === undefined) return undefined;
  const text = typeof bytes === 'string' ? undefined : (decodeUtf8(bytes) ?? decode?.(bytes));
  if (text === undefined) throw badMetadata(say('transfer.metadata.not-utf8'), name);
  return text;
}

function nameAt(steps: readonly string[]): { group: string; dataId: string } {
  const [dataId = '', group = defaultGroup] = steps.map(decodeName).reverse();
  return { group, dataId };
}

function isStep(part: string): boolean {
  return part !== '' && part !== '.';
}

function whyNoConfig(entry: Entry, depth: number, hasGroups: boolean): Reason | undefined {
  if (entry.isSystem) return 'system-file';
  if (depth > 2) return 'too-deep';
  if (depth === 2) return undefined;
  const isAbout = /^(readme|licen[cs]e|changelog)(\.|$)/i.test(nameOf(entry));
  return depth === 1 && (looksLikeConfig(nameOf(entry)) || (!hasGroups && !isAbout)) ? undefined : 'outside-group';
}

/** The folders that wrap the groups: those above the metadata or, without any, those that all files share. */
function findTop(entries: readonly Entry[]): string[] {
  const marked = entries
    .filter((entry) => isMetadata(entry) && !inSystemFolder(entry.parts))
    .map(({ parts }) => parts.slice(0, -1))
    .sort((a, b) => a.length - b.length);
  const [first] = marked;
  if (first) {
    const other = marked.find((folder) => first.some((step, depth) => folder[depth] !== step));
    if (!other) return first;
    const message = say('transfer.several-exports', { first: first.join('/'), other: other.join('/') });
    throw new ConfdeskError('invalid', message);
  }

  const files = entries.filter((entry) => !entry.isSystem);
  const top: string[] = [];
  for (;;) {
    const depth = top.length;
    const step = files[0]?.parts[depth];
    if (step === undefined || files.some(({ parts }) => parts[depth] !== step)) return top;
    // A folder that mostly holds configs itself is a group, even if it has a subfolder.
    const direct = files.filter((entry) => entry.parts.length === depth + 2 && looksLikeConfig(nameOf(entry)));
    if (files.filter(({ parts }) => parts.length > depth + 2).length <= direct.length) return top;
    top.push(step);
  }
}

/** An item with no file of its own name may have one under another spelling. */
async function indexByFileName(
  described: readonly Described[],
  present: ReadonlySet<string>,
): Promise<Map<string, Described>> {
  // Unpacking on Windows turns a colon into an underscore.
  const spellings = (name: string): Set<string> =>
    new Set([name, name.normalize('NFC'), name.replaceAll(':', '_'), name.length > 20 ? shortName(name) : name]);
  const index = new Map<string, Described>();
  await inSlices(described, (item) => {
    if (present.has(nameId(item))) return;
    for (const group of spellings(item.group)) {
      for (const dataId of spellings(item.dataId)) index.set(nameId({ group, dataId }), item);
    }
  });
  await inSlices(described, (item) => index.set(nameId(item), item));
  return index;
}
