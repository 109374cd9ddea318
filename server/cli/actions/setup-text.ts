import type { ConfigKey } from '../../model/config-key.ts';
import { wordsOf, type Message } from '../../model/messages/message.ts';
import type { AppStanding, SetupPreview, ShippedSource } from '../../tools/setup/model.ts';
import { columns, counted, printable } from '../terminal-text.ts';

const words = (message: Message | undefined): string => (message ? wordsOf(message) : '');
const nameOf = ({ namespace, group, dataId }: ConfigKey): string => `${namespace}/${group}/${dataId}`;
const indented = (lines: string): string => lines.replace(/^/gm, '  ');
const section = (title: string, body: string): string[] => (body === '' ? [] : [`${title}\n${indented(body)}`]);

export function describePlan({ root, sources, configs, steps }: SetupPreview): string {
  const rows = configs
    .filter(({ action }) => action !== 'unchanged')
    .map((config) => [
      config.action,
      nameOf(config) + (config.gray ? ` (gray ${config.gray})` : ''),
      config.reason ? words(config.reason) : config.origin,
    ]);
  return [
    ...section(`Configs in ${printable(root)}`, sources.flatMap(describeSource).map(printable).join('\n') || 'None'),
    ...section('Compared with the server', columns(rows)),
    ...section('Plan', steps.map(words).map(printable).join('\n') || 'Nothing to change'),
  ].join('\n\n');
}

function describeSource({ path, used, outranked, notes, needsEncoding }: ShippedSource): string[] {
  const unused = outranked > 0 ? `; ${outranked} not used, as another source differs (choose with --prefer)` : '';
  return [
    `${path}: ${counted(used, 'config')}${unused}`,
    ...notes.map((note) => `  ${words(note)}`),
    ...(needsEncoding ? ['  Name the encoding with --encoding, such as gb18030.'] : []),
  ];
}

export function describeOutcome(preview: SetupPreview, applied: boolean): string {
  const { apps, advice, planId } = preview;
  const title = planId === undefined || applied ? 'Apps' : 'Apps, once the plan is applied';
  const toDo = advice.map(({ text, line }) => printable(words(text)) + (line ? `\n  ${line}` : ''));
  const parts = [
    ...(applied ? ['The plan is applied.'] : []),
    ...section(title, columns(apps.flatMap(rowsOf)) || 'No Spring app was found, so none was checked.'),
    ...section('Left for you to do', toDo.join('\n')),
    ...section('Hints', hintsFor(preview).map(printable).join('\n')),
  ];
  return `\n${parts.join('\n\n')}`;
}

function rowsOf({ module, profiles, configs, remark, verdict }: AppStanding): string[][] {
  const rows = configs.map((config) => [
    config.state === 'missing' && !config.required ? 'missing, optional' : config.state,
    [nameOf(config), words(config.reason)].join('  '),
  ]);
  if (remark) rows.unshift([verdict, words(remark)]);
  if (rows.length === 0) rows.push(['none', 'Its Spring settings ask for no config.']);
  const app = profiles.length > 0 ? `${module} (${profiles.join(', ')})` : module;
  return rows.map((row, index) => [index === 0 ? app : '', ...row]);
}

function hintsFor({ configs, apps, port, otherProfiles, otherBuildProfiles }: SetupPreview): string[] {
  const has = (wanted: string): boolean => configs.some(({ action }) => action === wanted);
  const meetsOthers = has('conflict') || apps.some((app) => app.configs.some(({ state }) => state === 'conflict'));
  return [
    apps.some(({ verdict }) => verdict === 'unknown') &&
      'For an app that is unknown, start it and run `confdesk doctor`, which sees what it really asks for.',
    has('conflict') && "--replace gives the conflicting configs this project's content.",
    meetsOthers && '--data-dir with a new folder keeps this project apart from others.',
    has('keep') && "--reset replaces your edits with the repository's.",
    port?.moves === false && `--move-port moves Confdesk to port ${port.wanted}, which the apps expect.`,
    otherProfiles.length > 0 && `--profile sets up for another start: ${otherProfiles.join(', ')}`,
    otherBuildProfiles.length > 0 && `--maven-profile sets up for another build: ${otherBuildProfiles.join(', ')}`,
  ].filter((hint) => hint !== false);
}
