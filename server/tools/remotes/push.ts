import { oneByOne } from '../../client/admin/index.ts';
import type { Details } from '../../model/config-details.ts';
import { describeKey, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import type { Previewed } from '../../model/remote-changes.ts';
import type { Base } from './bases.ts';
import type { Remote } from './saved-remotes.ts';
import { saveBases, type Session, type Transferred } from './session.ts';
import { baseOf, localOf, type Local } from './states.ts';

export function expectWritable({ name, writable }: Remote): void {
  if (!writable) throw new ConfdeskError('denied', `The remote ${name} is read-only.`, { remote: name });
}

/** Nacos has no transaction over several configs, so each succeeds or fails alone, and the outcome lists both. */
export async function push(session: Session, items: readonly Previewed[]): Promise<Transferred> {
  const { core, saved, remote, admin, report } = session;
  const created = new Set(items.filter(({ remoteMd5 }) => remoteMd5 === '').map(({ namespace }) => namespace));
  await admin.ensureNamespaces([...created].flatMap((id) => core.namespaces.get(id) ?? []));

  const pushed: [ConfigKey, Base | undefined][] = [];
  const failed: Transferred['failed'] = [];
  /** Why the rest is not even tried. */
  let halt: string | undefined;
  const attempt = async (item: Previewed): Promise<void> => {
    if (session.signal.aborted) halt = 'The push was cancelled before this config was sent.';
    if (halt !== undefined) return void failed.push({ ...keyOf(item), reason: halt });
    try {
      expectWritable(saved.get(remote.name));
      pushed.push([item, await send(session, item)]);
    } catch (error) {
      if (!(error instanceof ConfdeskError)) throw error;
      failed.push({ ...keyOf(item), reason: error.message });
      if (error.code === 'unreachable' && error.facts.status === undefined) halt = `Not sent. ${error.message}`;
    }
  };
  await oneByOne(items, attempt, (done, total) => report({ phase: 'pushing', done, total }));

  await saveBases(
    session,
    pushed,
    pushed.map(([{ namespace }]) => namespace),
  );
  return { done: pushed.length, failed };
}

/** Returns the new base. */
async function send({ core, admin, mirror }: Session, item: Previewed): Promise<Base | undefined> {
  const config = core.configs.get(item);
  const local = localOf(config);
  if ((local?.version ?? 0) !== item.localVersion)
    throw new ConfdeskError('conflict', `${describeKey(item)} was changed here since the preview.`);
  if (!config?.formal || !local) {
    await admin.remove(item, item.remoteMd5);
    mirror.note(item, undefined);
    return undefined;
  }

  const content = core.configs.text(config.formal);
  const encryptedDataKey = config.formal.encryptedDataKey || undefined;
  const edited = editedDetails(local, mirror.stateOf(item) === 'local-changed' ? mirror.bases.get(item) : undefined);
  const current = await admin.expect(item, item.remoteMd5);
  const details = current ? edited : config.details;
  await admin.replace(current, { ...keyOf(item), content, encryptedDataKey, details });
  mirror.note(item, { md5: local.md5, type: details.type ?? current?.details.type });
  return baseOf(local);
}

/** What was not edited here is left out, so that a teammate's change to it stays. */
function editedDetails({ type, description }: Local, base: Base | undefined): Partial<Details> {
  return {
    ...(type !== base?.type && { type }),
    ...(description !== (base?.description ?? '') && { description }),
  };
}
