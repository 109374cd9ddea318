import { inParallel } from '../../client/admin/index.ts';
import { keyId, keyOf } from '../../model/config-key.ts';
import type { ImportItem, ImportPlan, PortableConfig } from '../../model/transfer.ts';
import { md5Of } from '../../runtime/md5.ts';
import { planImport, type ExistingConfig, type ImportRules } from '../../transfer/plan.ts';
import { readRemote, type RemoteServer } from './remote-server.ts';
import { nacosNameRefusal, writeAllOrNone } from './write.ts';

export interface PreparedImport {
  readonly plan: ImportPlan;
  commit(): Promise<void>;
}

export async function prepareRemoteImport(
  server: RemoteServer,
  namespace: string,
  found: readonly ImportItem[],
  rules: ImportRules,
): Promise<PreparedImport> {
  const items = server.isConfdesk ? found : found.map(screenForNacos);
  const existing = await existingOn(
    server,
    namespace,
    items.flatMap((item) => ('config' in item ? item.config : [])),
  );
  const { plan, writes } = await planImport(items, (key) => existing.get(keyId(key)), rules);
  const changes = writes.map((config) => ({ ...config, remoteMd5: existing.get(keyId(config))?.md5 ?? '' }));
  return {
    plan,
    async commit() {
      if (changes.length > 0) await writeAllOrNone(server, namespace, changes);
    },
  };
}

function screenForNacos(item: ImportItem): ImportItem {
  if (!('config' in item)) return item;
  const detail = nacosNameRefusal(item.config);
  return detail ? { path: item.path, key: keyOf(item.config), outcome: 'invalid', reason: 'refused', detail } : item;
}

/** What the namespace holds, by key id, in enough detail to tell whether each of `configs` differs. */
async function existingOn(
  server: RemoteServer,
  namespace: string,
  configs: readonly PortableConfig[],
): Promise<Map<string, ExistingConfig>> {
  if (server.isConfdesk) {
    const held = await readRemote(server, namespace);
    return new Map(held.map((one) => [keyId(one), { ...one, md5: md5Of(one.content), details: one.details ?? {} }]));
  }
  const { admin, progress } = server;
  const listed = await admin.list(namespace, { onProgress: progress('Listing') });
  const existing = new Map<string, ExistingConfig>(
    listed.map((row) => [keyId(row), { md5: row.md5, details: { type: row.type } }]),
  );
  // A listing has no descriptions or data keys. They matter only where the content is the same, so those are read.
  const sameContent = configs.filter((one) => one.details && existing.get(keyId(one))?.md5 === md5Of(one.content));
  for (const config of await inParallel(sameContent, (key) => admin.read(key), progress('Comparing'))) {
    if (config) existing.set(keyId(config), config);
  }
  return existing;
}
