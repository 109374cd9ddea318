import { unresolvedTexts } from '../../model/messages/explain-notes.ts';
import { fillIn } from '../../model/messages/fill-in.ts';
import type { ExplainedSource, Explanation } from '../../tools/explain/explain.ts';
import type { Definition, ExplainedProperty } from '../../tools/explain/properties.ts';
import type { Unresolved } from '../../tools/explain/spring/placeholders.ts';
import { counted, printable } from '../terminal-text.ts';

export function describeExplanation({ app, sources, properties }: Explanation): string {
  const title = `${app.name ?? 'The app'}: Spring Cloud Alibaba ${app.version}, ${app.mode} mode`;
  return [
    printable(`${title}, profiles: ${app.profiles.join(', ') || 'none'}`),
    '\nSources, the first wins:',
    ...sources.map((source, index) =>
      printable(`${String(index + 1).padStart(3)}. ${source.name} (${remarksOn(source)})`),
    ),
    '\nProperties:',
    ...properties.map(describeProperty),
  ].join('\n');
}

export function describeProperty({
  key,
  value,
  unresolved,
  winner,
  shadowed,
  boundFrom,
  listReplacedBy,
}: ExplainedProperty): string {
  const isRewritten = winner.value !== null && (winner.value !== value || winner.key !== key);
  return [
    unresolved ? `${key} has no value to show: ${describeUnresolved(unresolved)}` : `${key} = ${value ?? ''}`,
    `    from ${isRewritten ? quote(winner) : placeOf(winner)}`,
    ...shadowed.map((each) => `    over ${quote(each)}`),
    ...(boundFrom ? [`    @ConfigurationProperties takes ${quote(boundFrom)}`] : []),
    ...(listReplacedBy ? [`    @ConfigurationProperties takes the whole list from ${listReplacedBy}`] : []),
  ]
    .map(printable)
    .join('\n');
}

export function describeUnresolved({ reason, key }: Unresolved): string {
  return fillIn(unresolvedTexts[reason], { key });
}

const placeOf = ({ source, line }: Definition): string => (line === undefined ? source : `${source}, line ${line}`);
const quote = (definition: Definition): string =>
  `${placeOf(definition)}: ${definition.key} = ${definition.value ?? '?'}`;

function remarksOn({ keys, inactive, nacos, path }: ExplainedSource): string {
  if (nacos?.origin === 'snapshot' && !path) return 'no snapshot';
  if (inactive !== undefined) return `left out, needs the profile ${inactive}`;
  return [
    nacos && nacos.status !== 'loaded' ? nacos.status.replace('-', ' ') : counted(keys, 'key'),
    ...(nacos && nacos.origin !== 'server' ? [`${nacos.origin} file`] : []),
    ...(nacos?.refreshes === false ? ['does not refresh'] : []),
  ].join(', ');
}
