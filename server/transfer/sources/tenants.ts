/** From configs under Nacos's own tenant ids to the items of an import. */
import { defaultNamespace, keyOf, namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import { say } from '../../model/messages/message.ts';
import { releaseId, type ImportContents, type ImportItem, type PortableNamespace } from '../../model/transfer.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { ReadOptions } from './source-file.ts';

export interface TenantItem {
  /** Its key's namespace is the tenant as it was written, which may be empty. */
  readonly item: ImportItem;
  /** A line or a file, by which to tell twins apart. */
  readonly origin: string;
}

/**
 * Nacos 2 keeps the default namespace under the empty tenant and Nacos 3 under `public`, so an upgraded database has
 * both. Equal twins are one config. Twins that differ cannot be decided here.
 */
export async function joinTenants(
  found: readonly TenantItem[],
  namespaces: readonly PortableNamespace[],
  options: ReadOptions,
): Promise<ImportContents> {
  const twins = new Map<string, TenantItem>();
  await inSlices(found, (one) => {
    if ('config' in one.item && one.item.config.namespace === '') {
      twins.set(releaseId({ ...one.item.config, namespace: defaultNamespace }), one);
    }
  });
  const items = new Map<TenantItem, ImportItem>();
  const absorbed = new Set<TenantItem>();
  await inSlices(found, (one) => {
    const { item } = one;
    const twin = 'config' in item ? twins.get(releaseId(item.config)) : undefined;
    if (twin) absorbed.add(twin);
    if (twin && 'config' in item && 'config' in twin.item && twin.item.config.content !== item.config.content) {
      const detail = say('transfer.twins', { blank: twin.origin, named: one.origin });
      const key = keyOf(item.config);
      items.set(one, relocate({ path: item.path, key, outcome: 'invalid', reason: 'twins-differ', detail }, options));
    } else items.set(one, relocate(item, options));
  });
  for (const twin of absorbed) items.delete(twin);

  const isMoved = options.namespace !== defaultNamespace;
  return {
    items: [...items.values()],
    namespaces: namespaces.filter(({ id }) => namespaceOf(id) !== defaultNamespace),
    notes: isMoved ? [say('transfer.note.public-moved', { namespace: options.namespace })] : [],
  };
}

function relocate(item: ImportItem, options: ReadOptions): ImportItem {
  const place = ({ namespace, group }: ConfigKey): Omit<ConfigKey, 'dataId'> => ({
    namespace: namespaceOf(namespace) === defaultNamespace ? options.namespace : namespace,
    group: options.group ?? group,
  });
  if ('config' in item) return { ...item, config: { ...item.config, ...place(item.config) } };
  return item.key ? { ...item, key: { ...item.key, ...place(item.key) } } : item;
}
