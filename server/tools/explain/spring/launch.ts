import { flattenConfig, type Properties, type Property } from '../../../formats/parse.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import type { Source } from './source.ts';

const jvmProperties =
  /^(user\.(name|home|dir|language|country)|os\.(name|arch|version)|java\.(home|version|vendor|io\.tmpdir)|(file|path|line)\.separator|file\.encoding|PID)$/;
const generatedProperties = /^random\.|^spring\.cloud\.client\.(hostname|ip-address)$/;

/**
 * The sources that come from how the app is started. An override is written as it would be typed:
 * `--key=value`, `-Dkey=value` or `NAME=value`.
 */
export function launchSources(profiles: readonly string[], overrides: readonly string[]): Source[] {
  const [args, system, variables] = [
    new Map<string, Property>(),
    new Map<string, Property>(),
    new Map<string, Property>(),
  ];
  const profileArgument = profiles.length > 0 ? [`--spring.profiles.active=${profiles.join(',')}`] : [];
  // The JVM takes system properties from this variable too.
  const toolOptions = overrides
    .findLast((each) => each.startsWith('JAVA_TOOL_OPTIONS='))
    ?.match(/(?<=[=\s])-D[^-=\s][^=\s]*=\S*/g);
  for (const override of [...profileArgument, ...(toolOptions ?? []), ...overrides]) {
    const [, prefix, key, value = ''] = /^(--|-D|)([^-=\s][^=\s]*)=(.*)$/s.exec(override) ?? [];
    if (key === undefined) {
      const message = say('explain.bad-override', { override });
      throw new ConfdeskError('invalid', message, { field: 'overrides' });
    }
    const target = prefix === '--' ? args : prefix === '-D' ? system : variables;
    // Spring joins the values of a repeated argument.
    const earlier = target === args ? args.get(key) : undefined;
    target.set(key, { kind: 'string', value: earlier ? `${earlier.value},${value}` : value });
  }
  const json =
    args.get('spring.application.json') ??
    system.get('spring.application.json') ??
    variables.get('SPRING_APPLICATION_JSON');
  return [
    { name: 'commandLineArgs', kind: 'command-line', properties: args },
    { name: 'spring.application.json', kind: 'application-json', properties: applicationJson(json?.value ?? '') },
    { name: 'systemProperties', kind: 'system-properties', properties: system, unseen: jvmProperties },
    { name: 'systemEnvironment', kind: 'environment', properties: variables },
    { name: 'generated', kind: 'jvm', properties: new Map(), unseen: generatedProperties },
  ];
}

function applicationJson(text: string): Properties {
  const properties = flattenConfig(text, 'json');
  if (!properties) throw new ConfdeskError('invalid', say('explain.bad-application-json'), { field: 'overrides' });
  return new Map([...properties].filter(([, { kind }]) => kind !== 'null'));
}
