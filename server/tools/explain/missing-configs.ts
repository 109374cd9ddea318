/** Which of the configs that an app asks for in vain are worth a word, and what each may have been meant to be. */
import { flattenConfig } from '../../formats/parse.ts';
import { keyId } from '../../model/config-key.ts';
import { parsedAs } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { stemOf, type NearMatch } from '../doctor/near-matches.ts';
import type { Notes } from './notes.ts';
import type { AskedConfig, ConfigServer } from './spring/nacos-configs.ts';

const isMissing = ({ facts }: AskedConfig): boolean => facts.status === 'missing' && facts.origin === 'server';

/** Sets `near` on the configs that have a near match, and notes it. */
export async function noteMissingConfigs(
  asked: readonly AskedConfig[],
  server: ConfigServer,
  notes: Notes,
): Promise<void> {
  const missing = asked.filter(isMissing);
  const [first] = missing;
  if (!first) return;
  if (missing.length === asked.length) notes.add('warning', 'all-missing', { namespace: first.facts.namespace });

  const askedIds = new Set(asked.map(({ facts }) => keyId(facts)));
  const probes = asked.filter(({ facts }) => facts.loadedBy === 'bootstrap' && !facts.required);
  const hasOwnConfig = probes.some((probe) => !missing.includes(probe));
  for (const config of missing) {
    const { facts, connection } = config;
    const isProbe = probes.includes(config);
    // Bootstrap mode tries the name without an extension too. That is near whatever the full name is near.
    if (isProbe && stemOf(facts.dataId) === facts.dataId) continue;
    const near = (await server.nearMatches?.(connection, facts))?.find(
      ({ id, key, difference }) =>
        !askedIds.has(id) &&
        // `orders-dev` is no slip for `orders-prd`, nor is one app's config for another's.
        (difference !== 'other' || !isProbe || stemOf(key.dataId) === stemOf(facts.dataId)) &&
        (!isProbe || !hasOwnConfig || difference === 'extension' || difference === 'case'),
    );
    if (!near) continue;
    config.near = { key: near.key, hint: hintFor(near, facts.namespace) };
    notes.add('warning', 'near-match', {
      dataId: facts.dataId,
      group: facts.group,
      namespace: facts.namespace,
      hint: config.near.hint,
    });
  }
}

/** For a key that no source defines: names a config that has it, among those that a missing one may have been meant for. */
export async function noteKeyNearby(
  key: string,
  asked: readonly AskedConfig[],
  server: ConfigServer,
  notes: Notes,
): Promise<void> {
  for (const { facts, connection } of asked.filter(isMissing)) {
    for (const near of (await server.nearMatches?.(connection, facts)) ?? []) {
      const { content = '' } = (await server.read(connection, near.key).catch(unlessRefused)) ?? {};
      if (!flattenConfig(content, parsedAs(near.key.dataId, 'properties'))?.has(key)) continue;
      const { namespace, group, dataId } = near.key;
      notes.add('warning', 'key-nearby', { key, namespace, group, dataId });
      return;
    }
  }
}

/** The app's login may not reach that config's namespace. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof ConfdeskError)) throw error;
}

function hintFor({ key, difference }: NearMatch, asked: string): Message {
  const { dataId, group, namespace } = key;
  if (difference === 'group') return say('explain.near-group', { group });
  if (difference === 'namespace') return say('explain.near-namespace', { namespace });
  if (difference === 'namespace-name') return say('explain.near-namespace-name', { name: asked, namespace });
  if (difference === 'extension') return say('explain.near-extension', { dataId });
  return say('explain.near-other', { dataId, group, namespace });
}
