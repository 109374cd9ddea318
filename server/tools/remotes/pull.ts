import { inParallel, type RemoteConfig } from '../../client/admin/index.ts';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import type { Details } from '../../model/config-details.ts';
import { keyOf, sayKey } from '../../model/config-key.ts';
import { exactly } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Previewed } from '../../model/remote-changes.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Session, Transferred } from './session.ts';
import { localOf } from './states.ts';

/** Reads everything first, and then saves the configs and their bases as one edit. */
export async function pull(session: Session, items: readonly Previewed[]): Promise<Transferred> {
  const { core, saved, remote, admin, mirror, report, signal } = session;
  const fetched = await inParallel(
    items,
    async (item) => ({ item, config: await admin.read(item) }),
    (done, total) => report({ phase: 'pulling', done, total }),
  );
  if (signal.aborted) throw new ConfdeskError('stopped', say('remotes.pull-cancelled'));

  await core.configs.editInSlices({ via: 'pull', user: remote.name }, async (editor) => {
    saved.follow(
      editor.transaction,
      remote,
      items.map(({ namespace }) => namespace),
    );
    await inSlices(fetched, ({ item, config }) => {
      try {
        take(session, editor, item, config);
      } catch (error) {
        if (!(error instanceof ConfdeskError)) throw error;
        const message = say('remotes.nothing-pulled', { config: sayKey(item), why: error.reason });
        throw new ConfdeskError(error.code, message, { ...keyOf(item) }, { cause: error });
      }
    });
  });
  for (const { item, config } of fetched) mirror.note(item, config && { md5: config.md5, type: config.details.type });
  return { done: items.length, failed: [] };
}

function take(session: Session, editor: ConfigEditor, item: Previewed, config: RemoteConfig | undefined): void {
  const { core, mirror } = session;
  if ((localOf(editor.get(item))?.version ?? 0) !== item.localVersion)
    throw new ConfdeskError('conflict', say('remotes.pull-changed-here'));
  // Newer content is welcome, but not a delete in place of an update, or the reverse.
  if ((config === undefined) !== (item.remoteMd5 === ''))
    throw new ConfdeskError('conflict', say('remotes.pull-changed-there'));

  if (!config) {
    editor.remove(item);
    mirror.bases.write(editor.transaction, item, undefined);
    return;
  }
  const namespace = mirror.namespaces?.find(({ id }) => id === item.namespace);
  if (namespace) core.namespaces.ensure(editor.transaction, namespace.id, namespace.name, namespace.description);
  const { content, encryptedDataKey, details } = config;
  const { formal } = editor.publish({ content, encryptedDataKey, details: merged(session, config), ...keyOf(item) });
  const base = {
    md5: formal?.md5 ?? '',
    remoteMd5: config.md5,
    type: details.type,
    description: details.description ?? '',
  };
  mirror.bases.write(editor.transaction, item, base);
}

/** New content from the remote does not undo a type or description that was edited here. */
function merged({ core, mirror }: Session, config: RemoteConfig): Details {
  const given = Object.entries<string | undefined>({ ...config.details }).filter(([, value]) => value !== undefined);
  const theirs = exactly({ ...Object.fromEntries(given), type: config.details.type });
  const [local, base] = [localOf(core.configs.get(config)), mirror.bases.get(config)];
  if (!local || !base || mirror.stateOf(config) !== 'remote-changed') return theirs;
  return {
    ...theirs,
    ...(local.type !== base.type && { type: local.type }),
    ...(local.description !== base.description && { description: local.description }),
  };
}
