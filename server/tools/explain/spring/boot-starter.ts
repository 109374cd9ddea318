/** Nacos's own starter for Spring Boot, `nacos-config-spring-boot-starter`, as its release 0.2.12 loads configs. */
import { defaultServerAddr } from '../../../client/layouts/index.ts';
import { mergeDocuments } from '../../../formats/parse.ts';
import { splitList } from '../../../formats/split-list.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure } from '../notes.ts';
import type { Environment } from './environment.ts';
import type { NacosConfigs, Wanted } from './nacos-configs.ts';
import type { Connection } from './nacos-settings.ts';
import type { Source } from './source.ts';

export const bootPrefix = 'nacos.config';

export function preloads(environment: Environment): boolean {
  return ['enable', 'log-enable'].some((name) => environment.bindFlag(`${bootPrefix}.bootstrap.${name}`));
}

/** An `ext-config` item at `prefix` takes from the main settings whatever it leaves blank. */
export function bootConnection(environment: Environment, prefix = bootPrefix): Connection {
  const setting = (name: string): string =>
    [prefix, bootPrefix].map((each) => environment.bind(`${each}.${name}`)?.trim()).find(Boolean) ?? '';
  return {
    serverAddr: setting('server-addr') || defaultServerAddr,
    endpoint: setting('endpoint'),
    contextPath: '',
    namespace: setting('namespace'),
    username: setting('username'),
    password: setting('password'),
  };
}

/** The app's sources with the configs of `nacos.config.*` among them. Of those, the first listed wins. */
export async function withPreloadedConfigs(
  sources: Source[],
  environment: Environment,
  profiles: readonly string[],
  configs: NacosConfigs,
): Promise<Source[]> {
  const loaded: Source[] = [];
  const prefixes = [bootPrefix];
  for (const prefix of prefixes) {
    const setting = (name: string): string | undefined => environment.bind(`${prefix}.${name}`);
    const listed = setting('data-id')?.trim() || setting('data-ids');
    if (listed === undefined && prefix !== bootPrefix) break;
    const extension = setting('type') ?? (prefix === bootPrefix ? 'properties' : undefined);
    if (listed === undefined || extension === undefined)
      throw new StartFailure(say('explain.setting-needed', { key: `${prefix}.${listed ? 'type' : 'data-ids'}` }));
    if (!/^(properties|xml|json|text|html|yaml|unset)$/i.test(extension))
      throw new StartFailure(say('explain.bad-setting', { key: `${prefix}.type`, value: extension }));
    for (const dataId of splitList(listed)) {
      const refreshes = environment.bindFlag(`${prefix}.auto-refresh`) === true;
      const wanted = { dataId, group: setting('group') ?? defaultGroup, extension, refreshes };
      loaded.push(await loadBootConfig(bootConnection(environment, prefix), wanted, profiles, configs));
    }
    prefixes.push(`${bootPrefix}.ext-config[${prefixes.length - 1}]`);
  }
  if (!environment.bindFlag(`${bootPrefix}.remote-first`)) return [...sources, ...loaded];
  return sources.flatMap((source) => (source.kind === 'environment' ? [source, ...loaded] : source));
}

export async function loadBootConfig(
  connection: Connection,
  wanted: Omit<Wanted, 'loadedBy' | 'required'>,
  profiles: readonly string[],
  configs: NacosConfigs,
): Promise<Source> {
  const { facts, path, documents, failure } = await configs.loadFrom(connection, {
    ...wanted,
    loadedBy: 'boot-starter',
    required: true,
  });
  if (failure && facts.status === 'invalid') throw new StartFailure(failure);
  const applying = documents.filter((document, index) => {
    const profile = document.get('spring.profiles')?.value;
    return index === 0 || profile === undefined || profiles.includes(profile);
  });
  const name = [facts.dataId, facts.group, connection.namespace].filter(Boolean).join('|');
  return { name, kind: 'nacos', path, properties: mergeDocuments(applying), nacos: facts };
}
