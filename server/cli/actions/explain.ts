import { homedir } from 'node:os';
import { ConfdeskError } from '../../model/errors.ts';
import { describeNote } from '../../model/messages/explain-notes.ts';
import { inEnglish, valuesInWords } from '../../model/messages/message.ts';
import { explain, type AppRequest, type Explanation } from '../../tools/explain/explain.ts';
import { ServerReader } from '../../tools/explain/server-reader.ts';
import { note, report, type OutputFlags } from '../output.ts';
import type { TargetFlags } from '../target-options.ts';
import { resolveTarget } from '../target.ts';
import { printable } from '../terminal-text.ts';
import { describeExplanation, describeProperty, describeUnresolved } from './explain-text.ts';

export interface ExplainFlags extends OutputFlags, TargetFlags {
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

export async function explainProject(folder: string, key: string | undefined, flags: ExplainFlags): Promise<void> {
  const server = new ServerReader({
    ...(await resolveTarget(flags, { optional: true })),
    isChosen: flags.server !== undefined,
  });
  const surroundings = { server, home: flags.root ?? homedir() };
  const explanation = await explain(requestOf(folder, flags), surroundings, key).finally(() => server.close());
  const { sources, properties, notes } = explanation;

  const silence = notes.find(({ code }) => code === 'unreachable');
  if (silence && !sources.some(({ nacos, path }) => nacos && path)) {
    const { server: address = '' } = valuesInWords(silence.facts);
    const message = `${address} did not answer, and the app has no snapshots. Start it, or use --server or --offline.`;
    throw new ConfdeskError('unreachable', inEnglish(message));
  }
  for (const each of notes.filter(({ code }) => code !== 'start-fails'))
    note(`${each.level}: ${printable(describeNote(each))}`);
  const failure = notes.find(({ code }) => code === 'start-fails');
  if (failure) throw new ConfdeskError('invalid', inEnglish(printable(describeNote(failure))));
  if (key !== undefined && properties.length === 0)
    throw new ConfdeskError('not-found', inEnglish(`No source of the app defines ${key}.`));

  if (flags.json) {
    for (const { key: name, unresolved } of properties) {
      if (unresolved) note(`info: ${printable(`${name} is null: ${describeUnresolved(unresolved)}.`)}`);
    }
  }
  report(flags, asJson(explanation), () =>
    key === undefined ? describeExplanation(explanation) : properties.map(describeProperty).join(''),
  );
}

function requestOf(project: string, flags: ExplainFlags): AppRequest {
  const { set = [], define = [], env = [], mode, offline } = flags;
  return {
    project,
    profiles: flags.profile,
    overrides: [...set.map((each) => `--${each}`), ...define.map((each) => `-D${each}`), ...env],
    buildProfiles: flags.mavenProfile?.flatMap((list) => list.split(',')),
    version: flags.alibaba,
    mode,
    offline,
  };
}

function asJson({ sources, properties }: Explanation): object {
  return {
    sources: sources.map(({ nacos, ...source }) => ({ ...source, ...nacos })),
    properties: Object.fromEntries(
      properties.map(({ key, value, winner, shadowed }) => [key, { value, source: winner.source, shadowed }]),
    ),
  };
}
