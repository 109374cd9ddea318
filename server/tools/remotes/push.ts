import type { Details } from '../../model/config-details.ts';
import { keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Previewed } from '../../model/remote-changes.ts';
import type { Base } from './bases.ts';
import type { Remote } from './saved-remotes.ts';
import { saveBases, type Session, type Transferred } from './session.ts';
import { baseOf, localOf, type Local } from './states.ts';
import { writeEach, type PreparedWrite } from './write.ts';

export function expectWritable({ name, writable }: Remote): void {
  if (!writable) throw new ConfdeskError('denied', say('remotes.read-only', { name }), { remote: name });
}

/** Nacos has no transaction over several configs, so each succeeds or fails alone, and the outcome lists both. */
export async function push(session: Session, items: readonly Previewed[]): Promise<Transferred> {
  const { core, admin, report, signal } = session;
  const pushed: [ConfigKey, Base | undefined][] = [];
  const failed = await writeEach(admin, items, {
    prepare: (item) => prepare(session, item, (base) => pushed.push([item, base])),
    describeNamespace: (id) => core.namespaces.get(id),
    onProgress: (done, total) => report({ phase: 'pushing', done, total }),
    signal,
  });
  await saveBases(
    session,
    pushed,
    pushed.map(([{ namespace }]) => namespace),
  );
  return { done: pushed.length, failed };
}

function prepare(
  { core, saved, remote, mirror }: Session,
  item: Previewed,
  onPushed: (base: Base | undefined) => void,
): PreparedWrite {
  // Checked for each config, so that making the remote read-only stops a push that is under way.
  expectWritable(saved.get(remote.name));
  const config = core.configs.get(item);
  const local = localOf(config);
  if ((local?.version ?? 0) !== item.localVersion)
    throw new ConfdeskError('conflict', say('remotes.changed-here', { config: sayKey(item) }));
  if (!config?.formal || !local) {
    const onWritten = (): void => {
      mirror.note(item, undefined);
      onPushed(undefined);
    };
    return { publication: undefined, onWritten };
  }

  const content = core.configs.text(config.formal);
  const encryptedDataKey = config.formal.encryptedDataKey || undefined;
  const base = mirror.stateOf(item) === 'local-changed' ? mirror.bases.get(item) : undefined;
  const details = item.remoteMd5 === '' ? config.details : editedDetails(local, base);
  return {
    publication: { ...keyOf(item), content, encryptedDataKey, details },
    onWritten(before) {
      mirror.note(item, { md5: local.md5, type: details.type ?? before?.details.type });
      onPushed(baseOf(local));
    },
  };
}

/** What was not edited here is left out, so that a teammate's change to it stays. */
function editedDetails({ type, description }: Local, base: Base | undefined): Partial<Details> {
  return {
    ...(type !== base?.type && { type }),
    ...(description !== (base?.description ?? '') && { description }),
  };
}
