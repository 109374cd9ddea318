import { isDeepStrictEqual } from 'node:util';
import { inParallel, type RemoteConfig } from '../../client/admin/index.ts';
import type { Transaction } from '../../core/collection.ts';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import { keyOf, sayKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { withEveryField, type Previewed } from '../../model/remote-changes.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Bases } from './bases.ts';
import type { Session, Transferred } from './session.ts';
import { localOf } from './states.ts';
import { baseAfter, confirmedSides, type BaseChange } from './steps.ts';

/** Reads everything first, and then saves the configs and their bases as one edit. */
export async function pull(session: Session, items: readonly Previewed[]): Promise<Transferred> {
  const { core, saved, remote, admin, mirror, report, signal } = session;
  const fetched = await inParallel(
    items,
    async (item) => ({ item, config: await admin.read(item) }),
    (done, total) => report({ phase: 'pulling', done, total }),
  );
  if (signal.aborted) throw new ConfdeskError('stopped', say('remotes.pull-cancelled'));
  for (const { item, config } of fetched) mirror.note(item, config);

  const changes: BaseChange[] = [];
  const takeAll = async (editor: ConfigEditor): Promise<object> => {
    saved.follow(
      editor.transaction,
      remote,
      items.map(({ namespace }) => namespace),
    );
    await inSlices(fetched, ({ item, config }) => {
      try {
        changes.push(take(session, editor, item, config));
      } catch (error) {
        if (!(error instanceof ConfdeskError)) throw error;
        const message = say('remotes.nothing-pulled', { config: sayKey(item), why: error.reason });
        throw new ConfdeskError(error.code, message, { ...keyOf(item) }, { cause: error });
      }
    });
    return {};
  };
  const author = { via: 'pull', user: remote.name } as const;
  const { undo } = await core.edits.edit(items, takeAll, { author, onUndo: restoring(mirror.bases, changes) });
  return { done: items.length, failed: [], undo };
}

function take(
  { core, mirror }: Session,
  editor: ConfigEditor,
  item: Previewed,
  remote: RemoteConfig | undefined,
): BaseChange {
  const [key, before] = [keyOf(item), mirror.bases.get(item)];
  const localVersion = localOf(editor.get(key))?.version ?? 0;
  const { wanted } = confirmedSides(core, 'pull', item, { localVersion, remote, base: before });
  if (wanted) {
    const namespace = mirror.namespaces?.find(({ id }) => id === key.namespace);
    if (namespace) core.namespaces.ensure(editor.transaction, namespace.id, namespace.name, namespace.description);
    const { content, encryptedDataKey, details } = wanted;
    editor.publish({ ...key, content, encryptedDataKey, details: withEveryField(details) });
  } else editor.remove(key);
  const after = baseAfter(wanted, remote, before);
  mirror.bases.write(editor.transaction, key, after);
  return { key, before, after };
}

/** Puts the bases back with the configs, or the undo would look like an edit made here. One changed since stays. */
function restoring(bases: Bases, changes: readonly BaseChange[]): (transaction: Transaction) => void {
  return (transaction) => {
    for (const { key, before, after } of changes)
      if (isDeepStrictEqual(bases.get(key), after)) bases.write(transaction, key, before);
  };
}
