/** Several namespaces in one zip or folder: an ordinary export for each in a folder of its own, and an index. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { PortableConfig, PortableNamespace } from '../../model/transfer.ts';
import { Siblings } from '../file-names.ts';
import { namespacesName, writeNamespaces, type ListedNamespace } from '../metadata.ts';
import { readNamespaceIndex } from '../sources/all-namespaces.ts';
import { listFolder } from '../sources/folder.ts';

/** The configs that go to one folder below the export's top. */
export interface ExportPart {
  /** Empty, or a name with a slash after it. */
  readonly prefix: string;
  readonly configs: readonly PortableConfig[];
}

export interface ExportLayout {
  readonly parts: readonly ExportPart[];
  /** The files at the top, by name. */
  readonly index: ReadonlyMap<string, string>;
}

/** Without `namespaces` it is the export of one. In an existing `folder`, a namespace keeps the place that it has. */
export async function layOutExport(
  configs: readonly PortableConfig[],
  namespaces: readonly PortableNamespace[] | undefined,
  folder?: string,
): Promise<ExportLayout> {
  if (!namespaces) return { parts: [{ prefix: '', configs }], index: new Map() };
  const listed = new Map((await listedIn(folder)).map((namespace) => [namespace.id, namespace]));
  const folders = new Siblings();
  for (const { id, folder: name } of listed.values()) folders.adopt(id, name);
  const byNamespace = new Map(namespaces.map(({ id }) => [id, [] as PortableConfig[]]));
  for (const config of configs) byNamespace.get(config.namespace)?.push(config);
  const parts = namespaces.map(({ id, name, description }) => {
    listed.set(id, { id, name, description, folder: folders.choose(id) });
    return { prefix: `${folders.choose(id)}/`, configs: byNamespace.get(id) ?? [] };
  });
  return { parts, index: new Map([[namespacesName, writeNamespaces([...listed.values()])]]) };
}

async function listedIn(folder: string | undefined): Promise<ListedNamespace[]> {
  if (folder === undefined || !existsSync(join(folder, namespacesName))) return [];
  const index = (await listFolder(folder, 1)).find(({ path }) => path === namespacesName);
  return index ? readNamespaceIndex(index) : [];
}
