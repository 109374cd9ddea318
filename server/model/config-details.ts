import type { ConfigType } from './config-type.ts';

/** What Nacos keeps about a config besides its content. */
export interface Details {
  readonly type: ConfigType;
  readonly description?: string;
  readonly appName?: string;
  readonly tags?: string;
  readonly use?: string;
  readonly effect?: string;
  readonly schema?: string;
}
