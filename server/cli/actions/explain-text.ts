import { describeNote, unresolvedTexts } from '../../model/messages/explain-notes.ts';
import { fillIn } from '../../model/messages/fill-in.ts';
import { wordsOf } from '../../model/messages/message.ts';
import type { ExplainedSource, Explanation } from '../../tools/explain/explain.ts';
import type { Definition, ExplainedProperty, RunningValue } from '../../tools/explain/properties.ts';
import type { AppReport, ExpectedConfig } from '../../tools/explain/repository.ts';
import type { Unresolved } from '../../tools/explain/spring/placeholders.ts';
import { columns, counted, printable } from '../terminal-text.ts';

export function describeExplanation(explanation: Explanation): string {
  const { app, sources } = explanation;
  const alibaba = `Spring Cloud Alibaba ${app.version}, ${app.mode} mode`;
  const kind = {
    bootstrap: alibaba,
    import: alibaba,
    'boot-starter': 'Nacos starter for Spring Boot',
    none: 'no config starter',
    client: 'the configs that it holds',
  }[app.mode];
  const title = `${app.name ?? 'The app'}: ${kind}`;
  return [
    printable(app.mode === 'client' ? title : `${title}, profiles: ${app.profiles.join(', ') || 'none'}`),
    app.mode === 'client' ? '\nConfigs:' : '\nSources, the first wins:',
    ...sources.map((source, index) =>
      printable(`${String(index + 1).padStart(3)}. ${source.name} (${remarksOn(source)})`),
    ),
    '\nProperties:',
    ...describeProperties(explanation),
  ].join('\n');
}

/** One table of all starts, then the warnings of each. */
export function describeRepository(apps: readonly AppReport[]): string {
  const profileOf = ({ profiles, chosen }: AppReport): string =>
    [profiles.join(','), ...chosen.buildProfiles.map((id) => `-P${id}`)].join(' ').trim() || '-';
  const rows = apps.flatMap((app) => {
    const { module, verdict, server, configs, unresolved } = app;
    const names = [...new Set(unresolved.map(({ placeholder }) => `\${${placeholder}}`))];
    const lines = [...configs.map(describeConfig), ...(names.length > 0 ? [`unresolved: ${names.join(' ')}`] : [])];
    const head = [module, profileOf(app), verdict, server?.namespace ?? '-'];
    return (lines.length > 0 ? lines : ['-']).map((line, index) => [
      ...head.map((cell) => (index === 0 ? cell : '')),
      line,
    ]);
  });
  const placesByText = new Map<string, string[]>();
  for (const app of apps) {
    const isUnknown = app.notes.some(({ code }) => code === 'configs-unknown');
    const saidElsewhere = isUnknown ? [...shownInTable, ...namedAsUnknown] : shownInTable;
    for (const each of app.notes.filter(({ level, code }) => level !== 'info' && !saidElsewhere.includes(code))) {
      const text = `${each.level}: ${describeNote(each)}`;
      const places = placesByText.get(text) ?? [];
      placesByText.set(text, places);
      places.push(profileOf(app) === '-' ? app.module : `${app.module} (${profileOf(app)})`);
    }
  }
  const remarks = Array.from(
    placesByText,
    ([text, places]) => `\n${printable(text)}\n    in ${printable(places.join(', '))}`,
  );
  return [columns([['APP', 'PROFILE', 'RESULT', 'NAMESPACE', 'CONFIGS'], ...rows]), ...remarks].join('\n');
}

const shownInTable: readonly string[] = [
  'near-match',
  'import-missing',
  'invalid-config',
  'unknown-format',
  'config-unknown',
];

const namedAsUnknown: readonly string[] = [
  'parent-unseen',
  'bom-unseen',
  'library-unseen',
  'script-unseen',
  'code-unseen',
];

function describeConfig({ group, dataId, state, required, reason }: ExpectedConfig): string {
  const optional = state === 'missing' && !required ? ' (optional)' : '';
  return `${group}/${dataId}: ${state}${optional}${reason ? `; ${wordsOf(reason)}` : ''}`;
}

export function describeProperties({ sources, properties }: Explanation): string[] {
  const standIns = new Map(
    sources.flatMap(({ name, nacos, path }) =>
      nacos && path ? [[name, `${name} (${nacos.origin} file ${path})`]] : [],
    ),
  );
  return properties.map((property) => describeProperty(property, standIns));
}

/** `standIns` has the fuller name of each config whose text is a failover file's or a snapshot's. */
function describeProperty(property: ExplainedProperty, standIns: ReadonlyMap<string, string>): string {
  const { key, value, unresolved, winner, shadowed, boundFrom, listReplacedBy, running } = property;
  const placeOf = ({ source, line }: Definition): string =>
    (standIns.get(source) ?? source) + (line === undefined ? '' : `, line ${line}`);
  const quote = (each: Definition): string => `${placeOf(each)}: ${each.key} = ${each.value ?? '?'}`;
  const isRewritten = winner.value !== null && (winner.value !== value || winner.key !== key);
  return [
    unresolved ? `${key} has no value to show: ${describeUnresolved(unresolved)}` : `${key} = ${value ?? ''}`,
    `    from ${isRewritten ? quote(winner) : placeOf(winner)}`,
    ...shadowed.map((each) => `    over ${quote(each)}`),
    ...(running ? [`    ${describeRunning(running)}`] : []),
    ...(boundFrom ? [`    @ConfigurationProperties takes ${quote(boundFrom)}`] : []),
    ...(listReplacedBy ? [`    @ConfigurationProperties takes the whole list from ${listReplacedBy}`] : []),
  ]
    .map(printable)
    .join('\n');
}

function describeRunning({ state, value, source }: RunningValue): string {
  if (state === 'confirmed') return 'confirmed by the running app';
  if (state === 'masked') return `masked by the running app, which takes it from ${source}`;
  return value === null
    ? 'different: the running app does not have it'
    : `different: the running app has ${value}, from ${source}`;
}

export function describeUnresolved({ reason, key }: Unresolved): string {
  return fillIn(unresolvedTexts[reason], { key });
}

function remarksOn({ keys, inactive, nacos, path }: ExplainedSource): string {
  if (nacos?.origin === 'snapshot' && !path) return 'no snapshot';
  if (inactive !== undefined) return `left out, needs the profile ${inactive}`;
  return [
    nacos && nacos.status !== 'loaded' ? nacos.status.replace('-', ' ') : counted(keys, 'key'),
    ...(nacos && nacos.origin !== 'server' ? [`${nacos.origin} file`] : []),
    ...(nacos?.refreshes === false ? ['does not refresh'] : []),
  ].join(', ');
}
