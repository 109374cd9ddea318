/** The metadata files of an export, which hold each config's details and each namespace's name. */
import { dump, FAILSAFE_SCHEMA, load, Type, YAMLException, type LoadOptions } from 'js-yaml';
import { parseConfigType } from '../model/config-type.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import { transferLimits, type PortableConfig, type PortableNamespace } from '../model/transfer.ts';
import { mapInSlices } from '../runtime/slices.ts';

export const metadataName = '.metadata.yml';
export const oldMetadataName = '.meta.yml';
export const namespacesName = '.namespaces.yml';
/** Most versions of Nacos do not export tags, so only under this line does their absence mean that there are none. */
const ownHeader = '# Exported by Confdesk';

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

type Field = (name: string) => string | undefined;

/** Reads the list under `key`. With js-yaml: `yaml`, which formats/ needs for positions, is about seven times slower. */
function parseList<Item>(
  text: string,
  name: string,
  key: string,
  toItem: (field: Field, index: number) => Item,
): Item[] {
  let items: unknown;
  try {
    items = (load(text, { schema, listener: limitNodes() }) as Record<string, unknown> | null | undefined)?.[key];
  } catch (error) {
    if (error instanceof ConfdeskError) throw error;
    const mark = error instanceof YAMLException ? (error.mark as { line: number } | undefined) : undefined;
    throw badMetadata(
      mark ? say('transfer.metadata.bad-yaml-at', { line: mark.line + 1 }) : say('transfer.metadata.bad-yaml'),
      name,
    );
  }
  if (!Array.isArray(items)) throw badMetadata(say('transfer.metadata.no-list', { key }), name);
  // Through aliases, a few bytes can stand for an item of any size.
  if (items.length > transferLimits.files) throw badMetadata(tooMuch, name);
  let characters = 0;
  return items.map((item: Record<string, unknown> | null, index) => {
    const field: Field = (fieldName) => {
      const value = item?.[fieldName];
      if (typeof value !== 'string') return undefined;
      if ((characters += value.length) > maxMetadataBytes) throw badMetadata(tooMuch, name);
      return value;
    };
    return toItem(field, index);
  });
}

/** An export leaves out a description or an app that is empty, so importing it clears the existing one. */
export function parseMetadata(text: string): Described[] {
  const noTags = text.slice(0, 40).includes(ownHeader) ? '' : undefined;
  return parseList(text, metadataName, 'metadata', (field, index) => {
    const [group, dataId] = [field('group'), field('dataId')];
    if (!group || !dataId) throw badMetadata(say('transfer.metadata.no-name', { item: index + 1 }));
    const details = {
      type: parseConfigType(field('type') ?? ''),
      description: field('desc') ?? '',
      appName: field('appName') ?? '',
      tags: field('configTags') ?? noTags,
    };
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
  return `${ownHeader}\nmetadata:${items.length === 0 ? ' []' : ''}\n${items.join('')}`;
}

export interface ListedNamespace extends PortableNamespace {
  /** The name of the folder beside the index that holds its export. */
  readonly folder: string;
}

export function parseNamespaces(text: string): ListedNamespace[] {
  return parseList(text, namespacesName, 'namespaces', (field, index) => {
    const id = field('id');
    const folder = field('folder') ?? id ?? '';
    if (!id || /[\\/]|^\.*$/.test(folder)) {
      throw badMetadata(say('transfer.metadata.no-folder', { item: index + 1 }), namespacesName);
    }
    return { id, name: field('name') || id, description: field('description') ?? '', folder };
  });
}

export function writeNamespaces(namespaces: readonly ListedNamespace[]): string {
  return dump({ namespaces }, { noRefs: true, lineWidth: -1 });
}
