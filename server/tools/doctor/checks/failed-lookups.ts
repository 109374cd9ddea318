import type { Client, Holding } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import { sayKey, type ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { Slices } from '../../../runtime/slices.ts';
import { md5Due } from '../../inspect/standing.ts';
import { doctorAuthor, type Examination, type Symptom } from '../check.ts';
import { stemOf, type NearMatch, type Search } from '../near-matches.ts';
import { probesOf, type Probes } from '../spring-probes.ts';

/** For a lookup that nobody is waiting on. */
const forgottenAfterMs = 30 * 60_000;

/** A client asked for a config that it cannot get. */
export async function failedLookups(examination: Examination): Promise<Symptom[]> {
  const { clients, nearMatches } = examination;
  const slices = new Slices();
  const symptoms: Symptom[] = [];
  let search: Search | undefined;
  for (const client of clients) {
    if (slices.due) await slices.pause();
    const failures = [...client.holdings.values()].filter((holding) => isFailure(examination, holding));
    if (failures.length === 0 || wasRestarted(client, clients)) continue;
    search ??= await nearMatches.searcher();
    const misses = new Map<Holding, readonly NearMatch[]>();
    for (const holding of failures) {
      if (slices.due) await slices.pause();
      const matches = search(holding);
      if (!matches.some((match) => movedOnTo(holding, match))) misses.set(holding, matches);
    }
    for (const probes of probesOf(client)) symptoms.push(...judge(examination.core, probes, misses));
  }
  return symptoms;
}

function isFailure({ core, now }: Examination, holding: Holding): boolean {
  const { listening, readMd5, readAt, client } = holding;
  const isRecent = readAt >= client.arrivedAt && now - readAt < forgottenAfterMs;
  return (listening || (readMd5 === '' && isRecent)) && md5Due(core, holding) === '';
}

/** An app that failed to start has left, and its lookups count until its next run speaks for it. */
function wasRestarted(client: Client, clients: readonly Client[]): boolean {
  const { leftAt, identity } = client;
  if (leftAt === undefined) return false;
  if (identity.simulatedId) return true;
  const fields = ['ip', 'app', 'sdk', 'sdkVersion'] as const;
  return clients.some(
    (other) =>
      other.arrivedAt >= leftAt &&
      other !== client &&
      other.holdings.size > 0 &&
      fields.every((field) => other.identity[field] === identity[field]),
  );
}

/** An HTTP app that never polled is not seen to restart, so its corrected lookup stands beside the wrong one. */
function movedOnTo({ client, readAt, watchers }: Holding, { id }: NearMatch): boolean {
  return watchers === 0 && (client.holdings.get(id)?.readAt ?? -1) >= readAt;
}

function judge(core: Core, { main, members }: Probes, misses: ReadonlyMap<Holding, readonly NearMatch[]>): Symptom[] {
  const missed = members.flatMap((holding) => {
    const matches = misses.get(holding);
    if (!matches) return [];
    return [{ holding, near: matches.find(({ id }) => !holding.client.holdings.has(id)) }];
  });
  // The bare name is a formality, and is near whatever the full name is near.
  const named = missed.filter(({ holding }) => holding === main || holding.key.dataId !== stemOf(main.key.dataId));
  const hinted = named.filter(({ near }) => near !== undefined);

  if (members.some((holding) => md5Due(core, holding) !== '')) {
    // The app has its config. Only a sibling that all but bears the name is worth a word.
    return hinted
      .filter(({ near }) => near?.difference === 'extension' || near?.difference === 'case')
      .map(({ holding, near }) => symptomOf(core, holding, near));
  }
  const worthTelling = hinted.length > 0 ? hinted : named.filter(({ holding }) => holding === main);
  return worthTelling.map(({ holding, near }) => symptomOf(core, holding, near));
}

function symptomOf(core: Core, { key, client }: Holding, near: NearMatch | undefined): Symptom {
  const config = core.serving.get(key, client);
  const common = { key, client, severity: 'warning' } as const;
  if (config?.grays.length) return { ...common, kind: 'missing-gray' };
  if (config?.draft) return { ...common, kind: 'missing-draft' };
  if (near) {
    const facts = { nearDataId: near.key.dataId, nearGroup: near.key.group, nearNamespace: near.key.namespace };
    // A copy would make a second namespace with the first one's name as its id, which only adds to the confusion.
    const fix =
      near.difference === 'namespace-name'
        ? undefined
        : ({ kind: 'copy', apply: () => copy(core, near.key, key) } as const);
    return { ...common, severity: 'error', kind: `near-${near.difference}`, about: near.id, facts, fix };
  }
  if (!config?.revisionCount) return { ...common, kind: 'missing' };
  return { ...common, kind: 'missing-deleted', fix: { kind: 'restore', apply: () => bringBack(core, key) } };
}

async function copy({ configs }: Core, from: ConfigKey, to: ConfigKey): Promise<void> {
  const source = configs.get(from);
  if (!source?.formal) throw new ConfdeskError('not-found', say('doctor.source-gone', { key: sayKey(from) }));
  const { formal, details } = source;
  const { encryptedDataKey } = formal;
  await configs.publish(
    { ...to, content: configs.text(formal), details, encryptedDataKey, expectedMd5: '' },
    doctorAuthor,
  );
}

async function bringBack({ configs }: Core, key: ConfigKey): Promise<void> {
  const last = configs.history(key).find(({ gray }) => !gray);
  if (!last) throw new ConfdeskError('not-found', say('doctor.no-formal-release', { key: sayKey(key) }));
  await configs.restore(key, last.id, doctorAuthor, '');
}
