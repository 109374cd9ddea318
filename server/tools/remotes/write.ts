/** Another server's configs as the medium of a plan, for `push` and `import --server` alike. */
import { hash } from 'node:crypto';
import type { AdminClient, RemoteConfig } from '../../client/admin/index.ts';
import { fingerprintOf, type Medium, type OpenMedium, type Step } from '../../core/plans/plan.ts';
import { isNacosName, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { detailFields, withEveryField, type Side } from '../../model/remote-changes.ts';

/** `md5` is the one that the server lists, and is known only for a state that was read from it. */
export type RemoteState = Side & { readonly md5?: string };
export type RemoteStep = Step<ConfigKey, RemoteState>;
export type RemoteMedium = Medium<ConfigKey, RemoteState>;

/** The write was sent and got no reply, and the server could not be seen to hold it. It may still be applied. */
export class Unconfirmed extends ConfdeskError {
  constructor(key: ConfigKey, cause: ConfdeskError) {
    super('unreachable', say('remotes.outcome-unknown', { config: sayKey(key), why: cause.reason }), cause.facts, {
      cause,
    });
  }
}

export function remoteMedium(open: RemoteMedium['open'], { atomic = false } = {}): RemoteMedium {
  return { kind: 'remote', atomic, name: sayKey, fingerprint, open };
}

function fingerprint({ content, details, encryptedDataKey = '' }: Side): string {
  const fields = [encryptedDataKey, ...detailFields.map((field) => details[field] ?? '')];
  return hash('sha256', JSON.stringify(fields) + content, 'base64url').slice(0, 22);
}

export const fingerprintSide = (side: Side | undefined): string => fingerprintOf({ fingerprint }, side);

/** Why Nacos would refuse this name, if it would. */
export function nacosNameRefusal({ group, dataId }: ConfigKey): Message | undefined {
  return [group, dataId].every(isNacosName) ? undefined : say('remotes.not-a-nacos-name');
}

/** Writes config by config. A plan reads each target just before it writes it, and compare-and-set builds on that read. */
export function openRemote(admin: AdminClient): OpenMedium<ConfigKey, RemoteState> {
  let lastRead: RemoteConfig | undefined;
  return { read: async (key) => (lastRead = await admin.read(key)), write: (step) => writeOne(admin, step, lastRead) };
}

async function writeOne(
  admin: AdminClient,
  { target, wanted }: RemoteStep,
  current: RemoteConfig | undefined,
): Promise<RemoteState | undefined> {
  const refusal = !current && (await admin.info()).implementation === 'nacos' && nacosNameRefusal(target);
  if (refusal) throw new ConfdeskError('invalid', refusal);
  try {
    if (!wanted) {
      await admin.remove(target, current?.md5);
      return undefined;
    }
    await admin.replace(current, { ...wanted, ...keyOf(target), details: withEveryField(wanted.details) });
  } catch (error) {
    if (!(error instanceof ConfdeskError) || error.code !== 'unreachable' || error.facts.sent === false) throw error;
    const now = await admin.read(target).catch(() => null);
    if (now !== null && fingerprintSide(now) === fingerprintSide(wanted)) return now;
    // A 500 is the server's own refusal. Silence is not, and neither is a gateway's error.
    throw now !== null && error.facts.status === 500 ? error : new Unconfirmed(target, error);
  }
  // Read back, since a server that encrypts the content lists another MD5 than the content's.
  const stored = await admin.read(target).catch(() => undefined);
  return stored?.content === wanted.content ? stored : { ...wanted, md5: undefined };
}
