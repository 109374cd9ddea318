import { isDeepStrictEqual } from 'node:util';
import {
  inParallel,
  isDenied,
  type ListedConfig,
  type RemoteNamespace,
  type ServerInfo,
} from '../../client/admin/index.ts';
import { defaultNamespace, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Base } from './bases.ts';
import { saveBases, type Session } from './session.ts';
import { agreedBase, localOf } from './states.ts';

/** The namespaces to compare. `followed` means those pulled or pushed before, or all if there are none yet. */
export type Scope = 'followed' | 'all' | readonly string[];

export interface Comparison {
  readonly at: number;
  readonly server: ServerInfo;
  readonly compared: string[];
  /** Left out, since this user may not read them. */
  readonly denied: string[];
  /** All that the remote has, unless this user may not list them. */
  readonly available?: readonly RemoteNamespace[];
}

/** Brings the mirror up to date. It changes no config on either side. */
export async function compare(session: Session, scope: Scope): Promise<Comparison> {
  const { core, admin, mirror, report } = session;
  const available = (mirror.namespaces = await admin.namespaces());
  const wanted = namespacesIn(session, scope);
  const expected = wanted.reduce((sum, id) => sum + (available?.find((one) => one.id === id)?.configCount ?? 0), 0);
  const listings = new Map<string, ListedConfig[]>();
  const denied: string[] = [];
  let listed = 0;

  for (const id of wanted) {
    const onProgress = (done: number, total: number): void =>
      report({ phase: 'listing', done: listed + done, total: Math.max(expected, listed + total) });
    try {
      const configs = await admin.list(id, { onProgress });
      if (typeof scope !== 'string' && configs.length === 0) expectNamespace(session, id);
      listings.set(id, configs);
      listed += configs.length;
    } catch (error) {
      if (!isDenied(error)) throw error;
      // Throws if the login is at fault, rather than the user's rights.
      if (denied.push(id) === 1) await admin.check();
    }
  }
  for (const [id, configs] of listings) mirror.replace(id, configs);
  await readEditedDescriptions(session, [...listings.values()].flat());
  await recordAgreements(session, listings);
  return { at: core.now(), server: await admin.info(), compared: [...listings.keys()], denied, available };
}

function namespacesIn({ remote, mirror }: Session, scope: Scope): readonly string[] {
  if (typeof scope !== 'string') return [...new Set(scope)];
  if (scope === 'followed' && remote.namespaces.length > 0) return remote.namespaces;
  return [...new Set([...(mirror.namespaces?.map(({ id }) => id) ?? [defaultNamespace]), ...remote.namespaces])];
}

/** Nacos lists a misspelt namespace as an empty one, and people often give its name for its id. */
function expectNamespace({ core, remote, mirror: { namespaces } }: Session, id: string): void {
  if (!namespaces || namespaces.some((one) => one.id === id) || core.namespaces.get(id)) return;
  const named = namespaces.find(({ name }) => name === id);
  const values = { remote: remote.name, namespace: id };
  const message = named
    ? say('remotes.namespace-is-a-name', { ...values, id: named.id })
    : say('remotes.no-namespace', { ...values, ids: namespaces.map((one) => one.id).join(', ') });
  throw new ConfdeskError('not-found', message, { namespace: id });
}

/** Only a read tells whether a description that was edited here has been edited there too. */
async function readEditedDescriptions({ core, admin, mirror }: Session, listed: readonly ConfigKey[]): Promise<void> {
  const edited: ConfigKey[] = [];
  await inSlices(listed, (key) => {
    const [local, base] = [localOf(core.configs.get(key)), mirror.bases.get(key)];
    if (local && base && local.description !== base.description) edited.push(key);
  });
  await inParallel(edited, async (key) => mirror.note(key, await admin.read(key)));
}

/** Where both sides are equal, that is the base from now on, so the next edit is known to be one side's. */
async function recordAgreements(session: Session, listings: ReadonlyMap<string, ListedConfig[]>): Promise<void> {
  const { core, mirror } = session;
  const updates: [ConfigKey, Base | undefined][] = [];
  await inSlices([...listings.values()].flat(), (listed) => {
    const local = localOf(core.configs.get(listed));
    if (local?.md5 !== listed.md5) return;
    const base = mirror.bases.get(listed);
    const agreed = agreedBase(local, mirror.get(listed) ?? listed, base);
    if (!isDeepStrictEqual(agreed, base)) updates.push([listed, agreed]);
  });
  await inSlices(mirror.bases.keys(), (key) => {
    if (listings.has(key.namespace) && !mirror.get(key) && !core.configs.get(key)?.formal)
      updates.push([key, undefined]);
  });
  if (updates.length > 0) await saveBases(session, updates, []);
}
