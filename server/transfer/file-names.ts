/** Names on disk are percent-encoded where Windows or macOS would refuse, alter or confuse them. */
import { isNacosName, nameId } from '../model/config-key.ts';
import { isSystemFile, isSystemFolder } from '../model/system-files.ts';
import { md5Of } from '../runtime/md5.ts';

const maxNameBytes = 255;
const deviceName = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

function escape(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}

function encodeName(name: string): string {
  let encoded = name.replace(/[%<>:"/\\|?*\p{Cc}]|^ |[. ]$/gu, escape);
  if (name !== name.normalize('NFC')) encoded = encoded.replace(/[^ -~]/gu, escape);
  // An import ignores system files such as `.DS_Store`, so a config's file must not be named like one.
  const looksLikeSystemFile = (): boolean => isSystemFile(encoded) || isSystemFolder(encoded);
  if (looksLikeSystemFile()) encoded = encoded.replace(/^[^%]/u, escape);
  if (looksLikeSystemFile()) encoded = encoded.replace(/.$/u, escape);
  return deviceName.test(encoded) ? encoded.replace(/^./, escape) : encoded;
}

export function decodeName(fileName: string): string {
  // macOS hands names back decomposed.
  const name = fileName.normalize('NFC');
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** For a name too long for a file system. Only the metadata leads back from it. */
export function shortName(name: string): string {
  return `${name.replace(/[^\w-]/g, '_').slice(0, 60)}~${md5Of(name)}`;
}

/** Nacos takes a zip entry's name literally, so every name that it allows stays as it is, unless it is a path. */
export function zipName(name: string, mustEncode = false): string {
  return !mustEncode && isNacosName(name) && !/^(\.\.?|[a-z]:)$/i.test(name) ? name : encodeName(name);
}

const fold = (fileName: string): string => fileName.normalize('NFC').toUpperCase().toLowerCase();

/** The names in one folder, none of which may equal another but for letter case. */
export class Siblings {
  private readonly chosen = new Map<string, string>();
  private readonly taken = new Set<string>();

  adopt(name: string, fileName: string): string {
    this.chosen.set(name, fileName);
    this.taken.add(fold(fileName));
    return fileName;
  }

  choose(name: string): string {
    const known = this.chosen.get(name);
    if (known !== undefined) return known;
    const fits = (fileName: string): boolean =>
      Buffer.byteLength(fileName) <= maxNameBytes && !this.taken.has(fold(fileName));
    const plain = encodeName(name);
    if (fits(plain)) return this.adopt(name, plain);
    return this.adopt(name, [name.replace(/^.|[^a-z\d.-]|\.$/gsu, escape), escape(name)].find(fits) ?? shortName(name));
  }
}

interface Name {
  readonly group: string;
  readonly dataId: string;
}

/** Chooses `group/dataId` paths in a folder. A config that has a file there keeps it. */
export class FolderPaths {
  private readonly groups = new Siblings();
  private readonly files = new Map<string, Siblings>();
  private readonly existing = new Map<string, string>();

  constructor(existing: Iterable<{ readonly key: Name; readonly path: string }> = []) {
    for (const { key, path } of existing) {
      this.existing.set(nameId(key), path);
      const [first = '', second] = path.split('/');
      if (second === undefined) continue;
      this.groups.adopt(key.group, first);
      this.filesOf(key.group).adopt(key.dataId, second);
    }
  }

  pathOf(key: Name): string {
    const { group, dataId } = key;
    return this.existing.get(nameId(key)) ?? `${this.groups.choose(group)}/${this.filesOf(group).choose(dataId)}`;
  }

  private filesOf(group: string): Siblings {
    const siblings = this.files.get(group) ?? new Siblings();
    this.files.set(group, siblings);
    return siblings;
  }
}
