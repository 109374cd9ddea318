import { changedMeanwhile, oneByOne } from '../../client/admin/index.ts';
import { applyPlan } from '../../core/plans/plan.ts';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { Previewed, PushFailure } from '../../model/remote-changes.ts';
import type { Base } from './bases.ts';
import type { Remote } from './saved-remotes.ts';
import { saveBases, type Session, type Transferred } from './session.ts';
import { localOf } from './states.ts';
import { baseAfter, confirmedSides, type BaseChange } from './steps.ts';
import { openRemote, remoteMedium, Unconfirmed, type RemoteMedium, type RemoteStep } from './write.ts';

export function expectWritable({ name, writable }: Remote): void {
  if (!writable) throw new ConfdeskError('denied', say('remotes.read-only', { name }), { remote: name });
}

/** Nacos has no transaction over several configs, so each is a plan of its own, and the outcome lists those that failed. */
export async function push(session: Session, items: readonly Previewed[]): Promise<Transferred> {
  const { core, admin, report, signal } = session;
  const created = new Set(items.filter(({ remoteMd5 }) => remoteMd5 === '').map(({ namespace }) => namespace));
  await admin.ensureNamespaces([...created].map((id) => ({ ...core.namespaces.get(id), id })));

  const pushed: Pushed[] = [];
  const failed: PushFailure[] = [];
  /** Once set, why the remaining configs are not sent. */
  let halt: Message | undefined;
  const attempt = async (item: Previewed): Promise<void> => {
    if (signal.aborted) halt = say('remotes.push-cancelled');
    if (halt) return void failed.push({ ...keyOf(item), reason: halt });
    try {
      pushed.push(await pushOne(session, item));
    } catch (error) {
      if (!(error instanceof ConfdeskError)) throw error;
      failed.push({ ...keyOf(item), reason: error.reason, ...(error instanceof Unconfirmed && { unconfirmed: true }) });
      if (error.code === 'unreachable' && error.facts.status === undefined) halt = say('remotes.not-sent');
    }
  };
  await oneByOne(items, attempt, (done, total) => report({ phase: 'pushing', done, total }));
  const bases = pushed.map(({ key, after }) => [key, after] as const);
  // The remote has them whatever happens here, and the next comparison finds the two sides equal.
  await saveBases(
    session,
    bases,
    pushed.map(({ key }) => key.namespace),
  ).catch((error: unknown) => core.log('What a push wrote could not be recorded.', error));
  const written = pushed.flatMap(({ steps }) => steps);
  const undo = written.length > 0 ? core.plans.offerUndo(undoMedium(session, pushed), written) : undefined;
  return { done: pushed.length, failed, undo };
}

interface Pushed extends BaseChange {
  /** Empty if the remote was as wanted already. */
  readonly steps: readonly RemoteStep[];
}

async function pushOne({ core, saved, remote, admin, mirror }: Session, item: Previewed): Promise<Pushed> {
  // Checked for each config, so that making the remote read-only stops a push that is under way.
  expectWritable(saved.get(remote.name, remote));
  const key = keyOf(item);
  const seen = await admin.read(key);
  mirror.note(key, seen);
  const [before, localVersion] = [mirror.bases.get(key), localOf(core.configs.get(key))?.version ?? 0];
  const { local, wanted } = confirmedSides(core, 'push', item, { localVersion, remote: seen, base: before });
  const medium = remoteMedium((use) => use(openRemote(admin)), { atomic: true });
  const steps = await applyPlan(medium, [{ target: key, seen, wanted }]);
  // All that was edited here has been edited there too, so the row has become a conflict.
  if (steps.length === 0 && mirror.stateOf(key) === 'conflict') throw changedMeanwhile(key);
  const stored = steps[0] ? steps[0].wanted : seen;
  mirror.note(key, stored);
  return { key, before, after: baseAfter(local, stored, before), steps };
}

/** Connects anew, and puts back the base of each config that it puts back, which is then edited here again. */
function undoMedium({ reopen }: Session, changes: readonly BaseChange[]): RemoteMedium {
  const earlier = new Map(changes.map(({ key, before }) => [keyId(key), before]));
  return remoteMedium((use) =>
    reopen(async (session) => {
      expectWritable(session.remote);
      const opened = openRemote(session.admin);
      const bases: [ConfigKey, Base | undefined][] = [];
      const write = async (step: RemoteStep): Promise<RemoteStep['wanted']> => {
        const [stored, base] = [await opened.write(step), earlier.get(keyId(step.target))];
        session.mirror.note(step.target, stored);
        // Content that the server has encrypted anew is listed under another MD5 than before.
        const remoteMd5 = base && base.remoteMd5 === step.wanted?.md5 ? stored?.md5 : undefined;
        bases.push([step.target, base && { ...base, remoteMd5: remoteMd5 ?? base.remoteMd5 }]);
        return stored;
      };
      return use({ ...opened, write }).finally(() => saveBases(session, bases, []));
    }),
  );
}
