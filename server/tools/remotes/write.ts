/**
 * The one engine that writes sets of configs to another server, for `push` and `import --server` alike. Every change
 * names the MD5 that its preview saw, and is refused if the server now holds anything else.
 */
import {
  changedMeanwhile,
  oneByOne,
  type AdminClient,
  type OnProgress,
  type RemoteConfig,
  type RemotePublication,
} from '../../client/admin/index.ts';
import { isNacosName, keyId, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import type { RemoteServer } from './remote-server.ts';

export interface RemoteChange extends ConfigKey {
  /** What the preview saw on the server. Empty if there was no such config. */
  readonly remoteMd5: string;
}

export interface WriteFailure extends ConfigKey {
  readonly reason: Message;
}

export interface PreparedWrite {
  /** Undefined deletes the config. */
  readonly publication: RemotePublication | undefined;
  /** Called before a publish is sent, since one that gets no reply may still have been applied. */
  readonly onSending?: (before: RemoteConfig | undefined) => void;
  readonly onWritten?: (before: RemoteConfig | undefined) => void;
}

interface WriteOptions<Change> {
  /** Called when the change's turn comes. It may refuse the change by throwing a `ConfdeskError`. */
  readonly prepare: (change: Change) => PreparedWrite;
  readonly onProgress: OnProgress;
  /** The name and description for a namespace that has to be created. */
  readonly describeNamespace?: (id: string) => { name?: string; description?: string } | undefined;
  readonly stopAtFailure?: boolean;
  readonly signal?: AbortSignal;
}

/** Why Nacos would refuse this name, if it would. */
export function nacosNameRefusal({ group, dataId }: ConfigKey): Message | undefined {
  return [group, dataId].every(isNacosName) ? undefined : say('remotes.not-a-nacos-name');
}

/** Each change succeeds or fails alone. Returns those that failed or were not sent, in order. */
export async function writeEach<Change extends RemoteChange>(
  admin: AdminClient,
  changes: readonly Change[],
  { prepare, onProgress, describeNamespace, stopAtFailure, signal }: WriteOptions<Change>,
): Promise<WriteFailure[]> {
  const namespaces = new Set(changes.filter(({ remoteMd5 }) => remoteMd5 === '').map(({ namespace }) => namespace));
  await admin.ensureNamespaces([...namespaces].map((id) => ({ ...describeNamespace?.(id), id })));

  const failures: WriteFailure[] = [];
  /** Once set, why the remaining changes are not sent. */
  let halt: Message | undefined;
  const attempt = async (change: Change): Promise<void> => {
    if (signal?.aborted) halt = say('remotes.push-cancelled');
    if (halt) return void failures.push({ ...keyOf(change), reason: halt });
    try {
      await writeOne(admin, change, prepare(change));
    } catch (error) {
      if (!(error instanceof ConfdeskError)) throw error;
      failures.push({ ...keyOf(change), reason: error.reason });
      const serverIsAway = error.code === 'unreachable' && error.facts.status === undefined;
      if (stopAtFailure || serverIsAway) halt = say('remotes.not-sent', { why: error.reason });
    }
  };
  await oneByOne(changes, attempt, onProgress);
  return failures;
}

async function writeOne(
  admin: AdminClient,
  change: RemoteChange,
  { publication, onSending, onWritten }: PreparedWrite,
): Promise<void> {
  if (!publication) {
    await admin.remove(change, change.remoteMd5);
    return onWritten?.(undefined);
  }
  const refusal = (await admin.info()).implementation === 'nacos' && nacosNameRefusal(change);
  if (refusal && change.remoteMd5 === '') throw new ConfdeskError('invalid', refusal);
  const before = await admin.expect(change, change.remoteMd5);
  onSending?.(before);
  await admin.replace(before, publication);
  onWritten?.(before);
}

type Publish = RemoteChange & RemotePublication;

/** Publishes all of these configs of one namespace, or none. Nacos has no transactions, so there a failure is undone. */
export async function writeAllOrNone(
  server: RemoteServer,
  namespace: string,
  changes: readonly Publish[],
): Promise<void> {
  if (server.isConfdesk) return writeAsOne(server.admin, namespace, changes);
  const { admin, progress } = server;
  const sent: [Publish, RemoteConfig | undefined][] = [];
  const [failure] = await writeEach(admin, changes, {
    prepare: (publication) => ({ publication, onSending: (before) => sent.push([publication, before]) }),
    onProgress: progress('Publishing'),
    stopAtFailure: true,
  });
  if (!failure) return;

  const undone = await oneByOne(sent, (write) => takeBack(admin, ...write), progress('Taking back'));
  const left = undone.filter((done) => !done).length;
  const values = { config: sayKey(failure), why: failure.reason };
  throw new ConfdeskError(
    'conflict',
    left === 0 ? say('remotes.taken-back', values) : say('remotes.partly-taken-back', { ...values, left }),
  );
}

/** A Confdesk imports a zip in one transaction. That call takes no MD5s, so they are checked just before it. */
async function writeAsOne(admin: AdminClient, namespace: string, changes: readonly Publish[]): Promise<void> {
  const listed = new Map((await admin.list(namespace)).map((config) => [keyId(config), config]));
  const configs = changes.map((change) => {
    const current = listed.get(keyId(change));
    if ((current?.md5 ?? '') !== change.remoteMd5) throw changedMeanwhile(change, change.remoteMd5);
    // A zip's metadata always names a type, so a config that states none is given the one that it has.
    const type = change.details?.type ?? current?.type ?? typeFromExtension(change.dataId);
    return { ...change, details: { ...change.details, type } };
  });
  const { zipConfigs } = await import('../../transfer/exports/write.ts');
  const replaces = changes.some(({ remoteMd5 }) => remoteMd5 !== '');
  await admin.importZip(namespace, await zipConfigs(configs), replaces ? 'overwrite' : 'abort');
}

/** Returns whether the server is now free of our write. */
async function takeBack(
  admin: AdminClient,
  sent: RemotePublication,
  before: RemoteConfig | undefined,
): Promise<boolean> {
  try {
    const now = await admin.read(sent);
    // Either our write never arrived, or someone else's followed it.
    if (now?.md5 !== md5Of(sent.content)) return true;
    if (!before) await admin.remove(sent, now.md5);
    else
      await admin.replace(now, { ...before, details: { description: '', appName: '', tags: '', ...before.details } });
    return true;
  } catch {
    return false;
  }
}
