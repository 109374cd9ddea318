import { inParallel, oneByOne } from '../../client/admin/index.ts';
import { applyPlan, inverseOf, PartlyApplied } from '../../core/plans/plan.ts';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { ImportItem, ImportPlan, PortableConfig } from '../../model/transfer.ts';
import { md5Of } from '../../runtime/md5.ts';
import { fingerprintHeld } from '../../transfer/import-if-unchanged.ts';
import { planImport, type ImportRules } from '../../transfer/plan.ts';
import { readRemote, type RemoteServer } from './remote-server.ts';
import {
  nacosNameRefusal,
  openRemote,
  remoteMedium,
  type RemoteMedium,
  type RemoteState,
  type RemoteStep,
} from './write.ts';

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
  const steps = writes.map((config): RemoteStep => {
    const seen = existing.get(keyId(config));
    return { target: keyOf(config), seen, wanted: stateOf(config, seen) };
  });
  return { plan, commit: () => (server.isConfdesk ? writeAsZip : writeOrTakeBack)(server, namespace, steps) };
}

/** A detail that the config does not state keeps the value that it has on the server. */
function stateOf({ dataId, content, encryptedDataKey, details }: PortableConfig, seen?: RemoteState): RemoteState {
  const stated = Object.entries<string | undefined>({ ...details }).filter(([, value]) => value !== undefined);
  return {
    content,
    encryptedDataKey,
    details: { type: typeFromExtension(dataId), ...seen?.details, ...Object.fromEntries(stated) },
  };
}

function screenForNacos(item: ImportItem): ImportItem {
  if (!('config' in item)) return item;
  const detail = nacosNameRefusal(item.config);
  return detail ? { path: item.path, key: keyOf(item.config), outcome: 'invalid', reason: 'refused', detail } : item;
}

type Held = Map<string, RemoteState & { readonly md5: string }>;

/** What the namespace holds, by key id. Of a Nacos, only `configs` are read. */
async function existingOn(server: RemoteServer, namespace: string, configs: readonly ConfigKey[]): Promise<Held> {
  if (server.isConfdesk) {
    const held = await readRemote(server, namespace);
    return new Map(held.map((one) => [keyId(one), { ...stateOf(one), md5: md5Of(one.content) }]));
  }
  const { admin, progress } = server;
  const listed = new Set((await admin.list(namespace, { onProgress: progress('Listing') })).map(keyId));
  const present = configs.filter((config) => listed.has(keyId(config)));
  const read = await inParallel(present, (key) => admin.read(key), progress('Comparing'));
  return new Map(
    read.filter((one) => one !== undefined).map((one) => [keyId(one), { ...one, md5: md5Of(one.content) }]),
  );
}

/** A Confdesk checks and imports a zip in one transaction. The plan is also checked first, to name what has changed. */
async function writeAsZip(server: RemoteServer, namespace: string, steps: readonly RemoteStep[]): Promise<void> {
  const { zipConfigs } = await import('../../transfer/exports/write.ts');
  const open: RemoteMedium['open'] = async (use) => {
    const held = await existingOn(server, namespace, []);
    const result = await use({ read: (key) => held.get(keyId(key)), write: ({ wanted }) => wanted });
    const zip = await zipConfigs(steps.flatMap(({ target, wanted }) => (wanted ? { ...target, ...wanted } : [])));
    const checked = await fingerprintHeld(
      steps.map(({ target }) => target),
      (key) => held.get(keyId(key)),
    );
    await server.admin.importZip(namespace, zip, steps.some(({ seen }) => seen) ? 'overwrite' : 'abort', checked);
    return result;
  };
  if (steps.length > 0) await applyPlan(remoteMedium(open, { atomic: true }), steps);
}

/** Nacos has no transactions, so after a failure each config that was written is put back, unless it has changed again. */
async function writeOrTakeBack(
  { admin, progress }: RemoteServer,
  namespace: string,
  steps: readonly RemoteStep[],
): Promise<void> {
  const opened = openRemote(admin);
  let done = 0;
  const write: typeof opened.write = async (step) => {
    if (done === 0) await admin.ensureNamespaces([{ id: namespace }]);
    progress('Publishing')(++done, steps.length);
    return opened.write(step);
  };
  try {
    await applyPlan(
      remoteMedium((use) => use({ ...opened, write })),
      steps,
    );
  } catch (error) {
    if (!(error instanceof PartlyApplied)) throw error;
    const medium = remoteMedium((use) => use(opened), { atomic: true });
    const takeBack = (step: RemoteStep): Promise<unknown> => applyPlan(medium, [step], 'undo').catch(() => undefined);
    const undone = await oneByOne(inverseOf(error.written as RemoteStep[]), takeBack, progress('Taking back'));
    const [left, why] = [undone.filter((made) => !made).length, reasonFor(error.cause)];
    const message = left === 0 ? say('remotes.taken-back', { why }) : say('remotes.partly-taken-back', { why, left });
    throw new ConfdeskError('conflict', message, {}, { cause: error });
  }
}
