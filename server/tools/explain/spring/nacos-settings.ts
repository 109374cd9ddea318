import { defaultServerAddr } from '../../../client/layouts/index.ts';
import type { Environment } from './environment.ts';

export const settingsPrefix = 'spring.cloud.nacos.config';

/** What the app gives its Nacos client, spelled as the app spells it. */
export interface Connection {
  readonly serverAddr: string;
  /** An address server, which wins over `serverAddr`. */
  readonly endpoint: string;
  readonly contextPath: string;
  readonly namespace: string;
  readonly username: string;
  readonly password: string;
}

/** The first of these keys that has a value. */
export function firstSetting(environment: Environment, ...keys: string[]): string | undefined {
  return keys.map((key) => environment.bind(key)).find((value) => value);
}

export function connectionOf(
  environment: Environment,
  mode: 'bootstrap' | 'import',
  blanksPublic: boolean,
): Connection {
  const own = (name: string): string => environment.bind(`${settingsPrefix}.${name}`) ?? '';
  const shared = (name: string): string => own(name) || (environment.bind(`spring.cloud.nacos.${name}`) ?? '');
  const namespace = (mode === 'import' ? shared('namespace') : own('namespace')).trim();
  return {
    serverAddr: shared('server-addr') || defaultServerAddr,
    endpoint: own('endpoint'),
    contextPath: own('context-path'),
    namespace: blanksPublic && namespace === 'public' ? '' : namespace,
    username: shared('username'),
    password: shared('password'),
  };
}
