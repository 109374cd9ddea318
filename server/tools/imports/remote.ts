/** Imports a source into another server, one namespace after the other. */
import { defaultNamespace, keyOf } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { countOutcomes, type ImportContents, type ImportItem, type ImportReport } from '../../model/transfer.ts';
import { planImport, type ImportRules } from '../../transfer/plan.ts';
import { prepareRemoteImport, type PreparedImport } from '../remotes/import.ts';
import type { RemoteServer } from '../remotes/remote-server.ts';

/** Every namespace is compared before any is written. Each is then written whole or not at all. */
export async function prepareRemoteContents(
  server: RemoteServer,
  { items, namespaces, notes }: ImportContents,
  rules: ImportRules,
): Promise<{ plan: ImportReport; commit(): Promise<void> }> {
  const byNamespace = new Map<string, ImportItem[]>();
  const leftOut: ImportItem[] = [];
  for (const item of items) {
    if (!('config' in item)) leftOut.push(item);
    else if (item.config.gray) {
      leftOut.push({ path: item.path, key: keyOf(item.config), outcome: 'ignored', reason: 'gray-not-sent' });
    } else if (!byNamespace.get(item.config.namespace)?.push(item)) byNamespace.set(item.config.namespace, [item]);
  }
  const prepared = new Map<string, PreparedImport>();
  for (const [id, own] of byNamespace) prepared.set(id, await prepareRemoteImport(server, id, own, rules));
  const plans = [...prepared.values(), await planImport(leftOut, () => undefined, rules)].map(({ plan }) => plan);
  const rows = plans.flatMap((plan) => plan.rows);
  const blocked = plans.some((plan) => plan.blocked);

  async function commit(): Promise<void> {
    if (namespaces.length > 0) await server.admin.ensureNamespaces(namespaces);
    const done: string[] = [];
    for (const [id, one] of prepared) {
      await one.commit().catch((cause: unknown) => {
        if (done.length === 0) throw cause;
        const reason = say('transfer.partly-imported', { done: done.join(', '), failed: id, why: reasonFor(cause) });
        throw new ConfdeskError(cause instanceof ConfdeskError ? cause.code : 'unreachable', reason, {}, { cause });
      });
      done.push(id);
    }
  }
  return { plan: { rows, counts: countOutcomes(rows), blocked, newNamespaces: [], notes }, commit };
}

/** The id of the namespace that a person means on that server, where they may have typed its display name. */
export async function remoteNamespaceId({ admin }: RemoteServer, typed: string): Promise<string> {
  const listed = typed === defaultNamespace ? [] : ((await admin.namespaces()) ?? []);
  if (listed.some(({ id }) => id === typed)) return typed;
  const ids = listed.filter(({ name }) => name === typed).map(({ id }) => id);
  if (ids.length <= 1) return ids[0] ?? typed;
  throw new ConfdeskError('invalid', say('configs.namespace-ambiguous', { name: typed, ids: ids.join(', ') }));
}
