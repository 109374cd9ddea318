import { homedir } from 'node:os';
import { parseServerAddresses } from '../../client/server-address.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { describeNote } from '../../model/messages/explain-notes.ts';
import { inEnglish, valuesInWords, wordsOf } from '../../model/messages/message.ts';
import {
  explain,
  type AppRequest,
  type ExplainedSource,
  type Explanation,
  type Surroundings,
} from '../../tools/explain/explain.ts';
import { namesOf } from '../../tools/explain/project/unread.ts';
import { explainRepository } from '../../tools/explain/repository.ts';
import { isOnLoopback, ServerReader } from '../../tools/explain/server-reader.ts';
import { note, report, type OutputFlags } from '../output.ts';
import type { ServerConnection } from '../running-server.ts';
import type { TargetFlags } from '../target-options.ts';
import { resolveTarget } from '../target.ts';
import { counted, printable } from '../terminal-text.ts';
import { describeExplanation, describeProperties, describeRepository, describeUnresolved } from './explain-text.ts';

export interface ExplainFlags extends OutputFlags, TargetFlags {
  all?: boolean;
  app?: string;
  client?: string | false;
  profile?: string[];
  set?: string[];
  define?: string[];
  env?: string[];
  mavenProfile?: string[];
  alibaba?: string;
  mode?: AppRequest['mode'];
  offline?: boolean;
  root?: string;
}

export async function explainProject(
  folder: string | undefined,
  key: string | undefined,
  flags: ExplainFlags,
  running: Promise<ServerConnection | undefined>,
): Promise<void> {
  const deskAt = deskFinder(running);
  const server = new ServerReader({
    ...(await resolveTarget(flags, { optional: true })),
    isChosen: flags.server !== undefined,
    overridesAt: async (address, asked) => {
      const overrides = await (await deskAt(address))?.api.explain.overrides.query(asked);
      return overrides?.map((each) => ({ key: undefined, theirs: undefined, ...each }));
    },
  });
  const surroundings: Surroundings = {
    server,
    home: flags.root ?? homedir(),
    findClient: async (query) =>
      (await (await deskAt(flags.server))?.api.explain.clientRecord.query({ ...query })) ?? undefined,
  };
  try {
    if (!flags.all) await explainApp(folder, key, flags, surroundings);
    else if (key === undefined && !flags.client) await checkRepository(folder ?? '.', flags, surroundings);
    else throw new ConfdeskError('invalid', inEnglish('--all takes no key and no client. Name one app for those.'));
  } finally {
    server.close();
  }
}

/** Only the Confdesk that runs on the data folder tells of its clients and overrides, and only if it is the one meant. */
function deskFinder(
  running: Promise<ServerConnection | undefined>,
): (address?: string) => Promise<ServerConnection | undefined> {
  return async (address) => {
    const desk = await running;
    const isMeant =
      address === undefined ||
      (isOnLoopback(address) && parseServerAddresses(address).every(({ port }) => port === desk?.port));
    return isMeant ? desk : undefined;
  };
}

async function checkRepository(folder: string, flags: ExplainFlags, surroundings: Surroundings): Promise<void> {
  const { apps } = await explainRepository({ ...requestOf(flags), project: folder }, surroundings);
  const inWords = apps.map((app) => ({
    ...app,
    configs: app.configs.map((config) => ({ ...config, reason: config.reason && wordsOf(config.reason) })),
    sources: app.sources.map(sourceAsJson),
    notes: app.notes.map((each) => ({ level: each.level, code: each.code, text: describeNote(each) })),
  }));
  report(flags, { apps: inWords }, () => describeRepository(apps));
  const [faulty, unknown] = (['problem', 'unknown'] as const).map(
    (verdict) => apps.filter((app) => app.verdict === verdict).length,
  );
  if (faulty || unknown) {
    const message = `Of ${counted(apps.length, 'start')}, ${faulty} had problems and ${unknown} could not be checked.`;
    throw new ConfdeskError('invalid', inEnglish(message));
  }
}

async function explainApp(
  folder: string | undefined,
  key: string | undefined,
  flags: ExplainFlags,
  surroundings: Surroundings,
): Promise<void> {
  const explanation = await explain({ ...requestOf(flags), project: folder, appUrl: flags.app }, surroundings, key);
  const { sources, properties, notes } = explanation;

  const silence = notes.find(({ code }) => code === 'unreachable');
  if (silence && !sources.some(({ nacos, path }) => nacos && path)) {
    const { server: address = '' } = valuesInWords(silence.facts);
    const message = `${address} did not answer, and the app has no snapshots. Start it, or use --server or --offline.`;
    throw new ConfdeskError('unreachable', inEnglish(message));
  }
  const failure = notes.find(({ code }) => code === 'start-fails') ?? notes.find(({ code }) => code === 'app-unread');
  for (const each of notes) if (each !== failure) note(`${each.level}: ${printable(describeNote(each))}`);
  if (failure) throw new ConfdeskError('invalid', inEnglish(printable(describeNote(failure))));
  if (key !== undefined && properties.length === 0)
    throw new ConfdeskError('not-found', inEnglish(printable(describeAbsence(key, explanation))));

  if (flags.json) {
    for (const { key: name, unresolved } of properties) {
      if (unresolved) note(`info: ${printable(`${name} is null: ${describeUnresolved(unresolved)}.`)}`);
    }
  }
  report(flags, asJson(explanation), () =>
    key === undefined ? describeExplanation(explanation) : describeProperties(explanation).join('\n'),
  );
}

function describeAbsence(key: string, { sources, unread, notes }: Explanation): string {
  const unseen = [
    ...(unread.length > 0 ? [namesOf(unread)] : []),
    ...sources.flatMap(({ nacos }) => (nacos?.status === 'unknown' || nacos?.status === 'denied' ? nacos.dataId : [])),
    ...notes.flatMap(({ code, facts }) =>
      ['import-unseen', 'file-unseen', 'annotation-unseen'].includes(code) ? Object.values(valuesInWords(facts)) : [],
    ),
  ];
  return unseen.length === 0
    ? `No source of the app defines ${key}.`
    : `No source that could be read defines ${key}; not read: ${unseen.join(', ')}.`;
}

function requestOf(flags: ExplainFlags): Omit<AppRequest, 'project'> {
  const { set = [], define = [], env = [], mode, offline } = flags;
  return {
    client: flags.client === false ? null : flags.client,
    profiles: flags.profile,
    overrides: [...set.map((each) => `--${each}`), ...define.map((each) => `-D${each}`), ...env],
    buildProfiles: flags.mavenProfile?.flatMap((list) => list.split(',')),
    version: flags.alibaba,
    mode,
    offline,
  };
}

function sourceAsJson({ nacos, ...source }: ExplainedSource): object {
  return { ...source, ...nacos };
}

function asJson({ sources, properties }: Explanation): object {
  return {
    sources: sources.map(sourceAsJson),
    properties: Object.fromEntries(
      properties.map(({ key, value, winner, shadowed, running }) => [
        key,
        { value, source: winner.source, shadowed, running },
      ]),
    ),
  };
}
