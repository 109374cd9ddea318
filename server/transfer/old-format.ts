/**
 * The zip of Nacos before 1.4.2. Its `.meta.yml` is not YAML but lines of `group.dataId.app=name`, and holds nothing
 * else about a config. Two configs can have the same such line, so an app is kept only where its line is its own.
 */
import { isNacosName } from '../model/config-key.ts';
import { typeFromExtension } from '../model/config-type.ts';
import { say, type Message } from '../model/messages/message.ts';
import { isSystemFile, isSystemFolder } from '../model/system-files.ts';
import type { PortableConfig } from '../model/transfer.ts';
import { zipName } from './file-names.ts';

type Name = Pick<PortableConfig, 'group' | 'dataId'>;
type Written = Name & Partial<PortableConfig>;

/** Nacos passes over a line that it does not know. This one keeps an import from taking the files for loose ones. */
const exportLine = 'exported.by=Confdesk\r\n';
const litter = /^(\.DS_Store|Thumbs\.db|desktop\.ini|__MACOSX|\.(git|svn|hg|idea|vscode)|\._.*|\..*\.sw[m-px])$/i;
const maxNamed = 3;

/** Among files that a server wrote, only these names are taken for an operating system's or an editor's. */
export const isLitter = (name: string): boolean => litter.test(name);

export function appNameKey({ group, dataId }: Name): string {
  return `${group}.${dataId.replace(/\.([^.]*)$/, '~$1')}.app`;
}

/** The keys that more than one of these configs would have. */
export function sharedAppNameKeys(names: readonly Name[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.map(appNameKey).filter((key) => seen.has(key) || !seen.add(key)));
}

export function parseOldMetadata(text: string): Map<string, string> {
  const pairs = text.matchAll(/(?<![^\r\n])([^=\r\n]+)=(.*)/g);
  return new Map(Array.from(pairs, ([, key = '', value = '']) => [key.trimStart(), value.trim()]));
}

function appHolder(configs: readonly Written[]): (config: Written) => boolean {
  const shared = sharedAppNameKeys(configs);
  const fitsLine = (text: string): boolean => /^[^=|\r\n\u2028\u2029]+$/.test(text) && text === text.trim();
  return (config) =>
    fitsLine(config.details?.appName ?? '') && fitsLine(appNameKey(config)) && !shared.has(appNameKey(config));
}

/** Empty where the zip needs no such file. */
export function writeOldMetadata(configs: readonly Written[]): string {
  const lines = configs
    .filter(appHolder(configs))
    .map((config) => `${appNameKey(config)}=${config.details?.appName ?? ''}\r\n`);
  return lines.join('') + (configs.some(differsAsLooseFile) ? exportLine : '');
}

function differsAsLooseFile({ group, dataId, content }: Written): boolean {
  return isSystemFolder(group) || isSystemFile(dataId) || /^\uFEFF|\0/.test(content ?? '');
}

/** Nacos would import an encoded name literally. The `./` makes it skip the entry instead. */
export function oldZipPath({ group, dataId }: Name): string {
  const path = [group, dataId].map((name) => zipName(name, isLitter(name))).join('/');
  return path === `${group}/${dataId}` ? path : `./${path}`;
}

/** One sentence for each kind of thing that the format cannot hold of these configs. */
export function lossesInOldFormat(configs: readonly PortableConfig[]): Message[] {
  const holdsApp = appHolder(configs);
  const loses = {
    type: ({ details, dataId }: PortableConfig) =>
      (details?.type ?? typeFromExtension(dataId)) !== typeFromExtension(dataId),
    description: ({ details }: PortableConfig) => Boolean(details?.description),
    tags: ({ details }: PortableConfig) => Boolean(details?.tags),
    app: (config: PortableConfig) => Boolean(config.details?.appName) && !holdsApp(config),
    'data-key': ({ encryptedDataKey }: PortableConfig) => Boolean(encryptedDataKey),
    name: (config: PortableConfig) => oldZipPath(config).startsWith('./'),
  };
  return (Object.keys(loses) as (keyof typeof loses)[]).flatMap((what) => {
    const losers = configs.filter(loses[what]).map(({ group, dataId }) => `${group}/${dataId}`);
    const names = losers.slice(0, maxNamed).join(', ') + (losers.length > maxNamed ? ', …' : '');
    return losers.length > 0 ? say(`transfer.old-format.${what}`, { names, total: losers.length }) : [];
  });
}

/** Whether a file at `group/dataId` in an old export is a config, even if it is named like a system file. */
export function isOldExportName({ group, dataId }: Name): boolean {
  return [group, dataId].every((name) => isNacosName(name) && !isLitter(name));
}
