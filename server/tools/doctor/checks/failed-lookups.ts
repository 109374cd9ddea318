import type { Client, Holding } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import { sayKey, type ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { Slices } from '../../../runtime/slices.ts';
import { md5Due } from '../../inspect/standing.ts';
import { doctorAuthor, type Examination, type Symptom } from '../check.ts';
import { stemOf, type NearMatch, type Search } from '../near-matches.ts';
import { frameworkBehind } from '../optional-lookups.ts';
import { probesOf, type Probes } from '../spring-probes.ts';

/** For a lookup that nobody is waiting on. */
const forgottenAfterMs = 30 * 60_000;

interface Miss {
  readonly holding: Holding;
  /** The nearest first. */
  readonly matches: readonly NearMatch[];
}

/** A client asked for a config that it cannot get. */
export async function failedLookups(examination: Examination): Promise<Symptom[]> {
  const { core, clients, nearMatches } = examination;
  const slices = new Slices();
  const symptoms: Symptom[] = [];
  const optional: Holding[] = [];
  let search: Search | undefined;
  for (const client of clients) {
    if (slices.due) await slices.pause();
    const failures = [...client.holdings.values()].filter((holding) => isFailure(examination, holding));
    if (failures.length === 0 || (client.identity.simulatedId && client.leftAt !== undefined)) continue;
    const laterRuns = laterRunsOf(client, clients);
    // Only a name shows that a later run is of the same app. Then that run speaks for it.
    if (client.identity.app !== '' && laterRuns.length > 0) continue;
    search ??= await nearMatches.searcher();
    const misses = new Map<Holding, Miss>();
    for (const holding of failures) {
      if (slices.due) await slices.pause();
      if (laterRuns.some(({ holdings }) => holdings.has(holding.keyId))) continue;
      const matches = search(holding);
      if (frameworkBehind(holding.key) && !matches.some((match) => isMisplaced(holding, match))) optional.push(holding);
      else misses.set(holding, { holding, matches });
    }
    for (const probes of probesOf(client)) {
      for (const { holding, near } of worthTelling(core, probes, misses)) {
        const symptom = symptomOf(core, holding, near);
        symptoms.push(near && mayBeCorrected(holding, near, laterRuns) ? { ...symptom, severity: 'note' } : symptom);
      }
    }
  }
  return [...symptoms, ...oneNoteOn(optional)];
}

function isFailure({ core, now }: Examination, holding: Holding): boolean {
  const { listening, readMd5, readAt, client, keyId } = holding;
  // An HTTP app's next run has the same record. Without a name, that run may be of any app.
  const isRecent = (readAt >= client.arrivedAt || client.identity.app === '') && now - readAt < forgottenAfterMs;
  if (!listening && !(readMd5 === '' && isRecent)) return false;
  return md5Due(core, holding) === '' && !core.serving.byKeyId(keyId, client)?.unknown;
}

/** Clients that look the same and came after this one had left. */
function laterRunsOf(client: Client, clients: readonly Client[]): Client[] {
  const { leftAt, identity } = client;
  if (leftAt === undefined) return [];
  const fields = ['ip', 'app', 'sdk', 'sdkVersion'] as const;
  return clients.filter(
    (other) =>
      other.arrivedAt >= leftAt &&
      other !== client &&
      other.holdings.size > 0 &&
      fields.every((field) => other.identity[field] === identity[field]),
  );
}

/** The right name was read afterwards: by the corrected app or by a look-alike, which cannot be told apart. */
function mayBeCorrected({ client, readAt, listening }: Holding, { id }: NearMatch, laterRuns: Client[]): boolean {
  return !listening && [client, ...laterRuns].some(({ holdings }) => (holdings.get(id)?.readAt ?? -1) >= readAt);
}

/** Frameworks ask for many similar names in several groups, so only the same name in a place not asked for is a hint. */
function isMisplaced({ client }: Holding, { id, difference }: NearMatch): boolean {
  return difference !== 'other' && !client.holdings.has(id);
}

function worthTelling(
  core: Core,
  { main, members }: Probes,
  misses: ReadonlyMap<Holding, Miss>,
): { holding: Holding; near: NearMatch | undefined }[] {
  const missed = members.flatMap((member) => misses.get(member) ?? []);
  const isHint = ({ id, difference }: NearMatch): boolean =>
    difference === 'other' ? !main.client.holdings.has(id) : !members.some(({ keyId }) => keyId === id);
  // The bare name is a formality, and is near whatever the full name is near.
  const isBare = (holding: Holding): boolean => holding !== main && holding.key.dataId === stemOf(main.key.dataId);
  const named = missed
    .filter(({ holding }) => !isBare(holding))
    .map(({ holding, matches }) => ({ holding, near: matches.find(isHint) }));
  const hinted = named.filter(({ near }) => near !== undefined);

  if (members.some((holding) => md5Due(core, holding) !== '')) {
    // The app has its config. A sibling matters if it all but bears the name, unless it is another namespace's profile.
    const ignored = members.some(isBare) ? ['other', 'namespace'] : ['other'];
    return hinted.filter(({ near }) => near && !ignored.includes(near.difference));
  }
  return hinted.length > 0 ? hinted : named.filter(({ holding }) => holding === main);
}

function oneNoteOn(optional: readonly Holding[]): Symptom[] {
  const frameworks = [...new Set(optional.map(({ key }) => frameworkBehind(key)))].sort().join(', ');
  const facts = { frameworks, lookups: new Set(optional.map(({ keyId }) => keyId)).size };
  return optional.map(({ client }) => ({ kind: 'optional-lookups', severity: 'note', client, facts }));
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
      near.difference === 'namespace-name' || config?.upstream || core.serving.get(near.key)?.upstream
        ? undefined
        : ({ kind: 'copy', apply: () => copy(core, near.key, key) } as const);
    return { ...common, severity: 'error', kind: `near-${near.difference}`, about: near.id, facts, fix };
  }
  if (!config?.revisionCount) return { ...common, kind: 'missing' };
  if (config.upstream) return { ...common, kind: 'missing-deleted' };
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
  await configs.loadHistory([key]);
  const last = configs.history(key).find(({ gray }) => !gray);
  if (!last) throw new ConfdeskError('not-found', say('doctor.no-formal-release', { key: sayKey(key) }));
  await configs.restore(key, last.id, doctorAuthor, '');
}
