/** The two metadata files of a Nacos export, which hold each config's type, description and other details. */
import { dump, FAILSAFE_SCHEMA, load, Type, YAMLException, type LoadOptions } from 'js-yaml';
import { parseConfigType } from '../model/config-type.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import { transferLimits, type PortableConfig } from '../model/transfer.ts';
import { mapInSlices } from '../runtime/slices.ts';

export const metadataName = '.metadata.yml';
/** Not YAML, despite its name: lines of `group.dataId.app=name`. */
export const oldMetadataName = '.meta.yml';

export const maxMetadataBytes = 2 * transferLimits.fileBytes;

export type Described = Omit<PortableConfig, 'namespace' | 'content'>;

/** Every value is text, so that a dataId such as `1.10` stays as written. Java writes unprintable text as binary. */
const schema = FAILSAFE_SCHEMA.extend(
  new Type('tag:yaml.org,2002:binary', {
    kind: 'scalar',
    construct: (base64: string) => Buffer.from(base64, 'base64').toString(),
  }),
);

export function badMetadata(why: Message, name = metadataName): ConfdeskError {
  return new ConfdeskError('invalid', say('transfer.bad-metadata', { name, why }), { metadata: true });
}

const tooMuch = say('transfer.metadata.too-much');

/** Stops a parse that builds far more than the largest import needs. The parser may report a node twice. */
function limitNodes(): LoadOptions['listener'] {
  let [nodes, collections, characters] = [0, 0, 0];
  return (event, { kind, result }: { kind: string | null; result: unknown }) => {
    if (event === 'open') return;
    if (typeof result === 'string') characters += result.length;
    else if (result !== null) collections++;
    // As a key, a list would be spelled out anew at each alias of it.
    const isAliasOfList = kind === null && Array.isArray(result);
    const { files } = transferLimits;
    if (++nodes > 30 * files || collections > 3 * files || characters > 2 * maxMetadataBytes || isAliasOfList) {
      throw badMetadata(tooMuch);
    }
  };
}

/** With js-yaml: `yaml`, which formats/ needs for positions, is about seven times slower. */
export function parseMetadata(text: string): Described[] {
  let items: unknown;
  try {
    items = (load(text, { schema, listener: limitNodes() }) as { metadata?: unknown } | null | undefined)?.metadata;
  } catch (error) {
    if (error instanceof ConfdeskError) throw error;
    const mark = error instanceof YAMLException ? (error.mark as { line: number } | undefined) : undefined;
    throw badMetadata(
      mark ? say('transfer.metadata.bad-yaml-at', { line: mark.line + 1 }) : say('transfer.metadata.bad-yaml'),
    );
  }
  if (!Array.isArray(items)) throw badMetadata(say('transfer.metadata.no-list'));
  // Through aliases, a few bytes can stand for an item of any size.
  if (items.length > transferLimits.files) throw badMetadata(tooMuch);
  let characters = 0;
  return items.map((item: Record<string, unknown> | null, index) => {
    const field = (name: string): string | undefined => {
      const value = item?.[name];
      if (typeof value !== 'string') return undefined;
      if ((characters += value.length) > maxMetadataBytes) throw badMetadata(tooMuch);
      return value;
    };
    const [group, dataId] = [field('group'), field('dataId')];
    if (!group || !dataId) throw badMetadata(say('transfer.metadata.no-name', { item: index + 1 }));
    const type = parseConfigType(field('type') ?? '');
    const details = { type, description: field('desc'), appName: field('appName'), tags: field('configTags') };
    return { group, dataId, details, encryptedDataKey: field('encryptedDataKey') };
  });
}

/** Fields without a value are left out, since a Nacos that does not know one may refuse it. */
export async function writeMetadata(configs: Iterable<Described>): Promise<string> {
  const items = await mapInSlices(configs, ({ group, dataId, details = {}, encryptedDataKey }) => {
    const { type = 'text', description: desc, appName, tags: configTags } = details;
    const fields = Object.entries({ dataId, group, type, desc, appName, configTags, encryptedDataKey });
    return dump([Object.fromEntries(fields.filter(([, value]) => value))], { noRefs: true, lineWidth: -1 });
  });
  return items.length === 0 ? 'metadata: []\n' : `metadata:\n${items.join('')}`;
}

export function appNameKey({ group, dataId }: Described): string {
  return `${group}.${dataId.replace(/\.([^.]*)$/, '~$1')}.app`;
}

export function parseOldMetadata(text: string): Map<string, string> {
  const pairs = text.matchAll(/(?<![^\r\n])([^=\r\n]+)=(.*)/g);
  return new Map(Array.from(pairs, ([, key = '', value = '']) => [key.trimStart(), value.trim()]));
}

export function writeOldMetadata(configs: readonly Described[]): string {
  return configs
    .filter(({ details }) => /^[^=|\r\n]+$/.test(details?.appName ?? ''))
    .map((config) => `${appNameKey(config)}=${config.details?.appName ?? ''}\r\n`)
    .join('');
}
