import { AdminClient } from '../../client/admin/index.ts';
import { inParallel } from '../../client/admin/parallel.ts';
import { defaultGroup, keyId } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { Fetched } from './fetcher.ts';
import type { Team } from './team.ts';

export interface Recorded {
  readonly configs: number;
  readonly services: number;
  /** What could not be recorded, and why. */
  readonly gaps: Message[];
}

/** Follows every config that the login may list, and the services of every group that is known. */
export async function recordAll(team: Team): Promise<Recorded> {
  const { configs, services, connection, following, fetcher } = team;
  await connection.attempted;
  if (!connection.feed)
    throw new ConfdeskError('unreachable', connection.problem ?? say('follow.no-answer-yet', following));
  const gaps: Message[] = [];
  const admin = new AdminClient(await team.options());
  try {
    const listed =
      following.namespaces.length > 0 ? following.namespaces : (await admin.namespaces())?.map(({ id }) => id);
    if (!listed) gaps.push(say('follow.namespaces-unlisted'));
    const asked = [...configs.byId.values(), ...services.byId.values()].map(({ key }) => key.namespace);
    for (const namespace of new Set([...(listed ?? []), ...asked])) {
      const keys = await admin.list(namespace).catch((error: unknown) => {
        gaps.push(say('follow.namespace-unlisted', { namespace, why: reasonFor(error) }));
        return [];
      });
      for (const key of keys) configs.follow(keyId(key));
      const known = [...keys, ...services.keys().filter((key) => key.namespace === namespace)];
      for (const group of new Set([defaultGroup, ...known.map((key) => key.group)])) {
        const names = await services.listGroup(namespace, group);
        if (!names) gaps.push(say('follow.services-unlisted', { namespace, group }));
        for (const name of names ?? []) services.follow({ namespace, group, name });
      }
    }
  } finally {
    admin.close();
  }

  const all: Fetched[] = [...configs.byId.values(), ...services.byId.values()];
  await inParallel(all, async (item) => (item.live ? undefined : fetcher.fetch(item)));
  const count = all.filter(({ live }) => !live).length;
  if (count > 0) gaps.push(say('follow.some-unrecorded', { count }));
  await team.saving;
  if (team.unsaved) gaps.push(team.unsaved);
  return {
    configs: [...configs.byId.values()].filter(({ live, recording }) => live && recording?.config).length,
    services: [...services.byId.values()].filter(({ live }) => live).length,
    gaps,
  };
}
