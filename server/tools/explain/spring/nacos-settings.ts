import { defaultServerAddr } from '../../../client/layouts/index.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure } from '../notes.ts';
import type { Environment } from './environment.ts';
import type { App } from './start.ts';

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

const flagText = /^(true|on|yes|1|false|off|no|0|)$/i;
const typedSettings = {
  'refresh-enabled': flagText,
  'enable-remote-sync-config': flagText,
  timeout: /^([+-]?\d+|0x[\da-f]+)$/i,
};

/** Spring Cloud Alibaba's config settings, such as `spring.cloud.nacos.config.group`, as one mode binds them. */
export class NacosSettings {
  constructor(
    readonly environment: Environment,
    private readonly app: Pick<App, 'prefix' | 'release'>,
    private readonly mode: App['mode'],
  ) {}

  keyOf(name: string): string {
    return `${this.app.prefix}.config.${name}`;
  }

  /** An import binds the settings one level up first, so that they serve as defaults. */
  text(name: string): string | undefined {
    const { environment, app, mode } = this;
    return (
      environment.bind(this.keyOf(name)) ?? (mode === 'import' ? environment.bind(`${app.prefix}.${name}`) : undefined)
    );
  }

  flag(name: string): boolean | undefined {
    return this.environment.bindFlag(this.keyOf(name));
  }

  connection(): Connection {
    const own = (name: string): string => this.text(name) ?? '';
    const shared = (name: string): string => own(name) || (this.environment.bind(`${this.app.prefix}.${name}`) ?? '');
    const namespace = own('namespace').trim();
    return {
      serverAddr: shared('server-addr') || defaultServerAddr,
      endpoint: own('endpoint'),
      contextPath: own('context-path'),
      namespace: this.app.release.blanksPublic && namespace === 'public' ? '' : namespace,
      username: shared('username'),
      password: shared('password'),
    };
  }

  checkScalars(): void {
    for (const [name, allowed] of Object.entries(typedSettings)) this.checkValue(this.keyOf(name), allowed);
  }

  checkValue(key: string, allowed = flagText): void {
    const value = this.environment.bind(key)?.trim();
    // A placeholder may be meant for a variable that was not given.
    if (value !== undefined && !allowed.test(value) && !value.includes('${'))
      throw new StartFailure(say('explain.bad-setting', { key, value }));
  }
}
