/** An export of several namespaces: an index, and beside it an ordinary export for each namespace. */
import { say } from '../../model/messages/message.ts';
import { checkTotalBytes, type ImportContents } from '../../model/transfer.ts';
import { inSlices } from '../../runtime/slices.ts';
import { decodeText } from '../../runtime/text.ts';
import { badMetadata, namespacesName, parseNamespaces, type ListedNamespace } from '../metadata.ts';
import { isSystemFile } from '../../model/system-files.ts';
import { readItems } from './read.ts';
import type { ReadOptions, SourceFile } from './source-file.ts';
import { joinTenants, type TenantItem } from './tenants.ts';

export function readNamespaceIndex(index: SourceFile): ListedNamespace[] {
  const bytes = index.read();
  const text = typeof bytes === 'string' ? undefined : decodeText(bytes);
  if (text === undefined) throw badMetadata(say('transfer.metadata.not-utf8'), namespacesName);
  return parseNamespaces(text);
}

export async function readAllNamespaces(
  index: SourceFile,
  files: readonly SourceFile[],
  options: ReadOptions,
): Promise<ImportContents> {
  const top = index.path.slice(0, -namespacesName.length);
  const namespaces = readNamespaceIndex(index);
  const filesOf = new Map(namespaces.map(({ folder }) => [folder, [] as SourceFile[]]));
  const found: TenantItem[] = [];
  await inSlices(files, (file) => {
    const { path } = file;
    const [folder = '', ...rest] = path.startsWith(top) ? path.slice(top.length).split('/') : [];
    const own = rest.length > 0 ? filesOf.get(folder.normalize('NFC')) : undefined;
    if (own) own.push({ ...file, path: rest.join('/'), rawPath: undefined });
    else if (file !== index) {
      const reason = isSystemFile(path.split('/').at(-1) ?? '') ? 'system-file' : 'outside-namespace';
      found.push({ item: { path, outcome: 'ignored', reason }, origin: path });
    }
  });

  let total = 0;
  for (const { id, folder } of namespaces) {
    for (const item of await readItems(filesOf.get(folder) ?? [], { namespace: id, encoding: options.encoding })) {
      const path = `${top}${folder}/${item.path}`;
      if ('config' in item) checkTotalBytes((total += item.config.content.length));
      found.push({ item: { ...item, path }, origin: path });
    }
  }
  return joinTenants(found, namespaces, options);
}
