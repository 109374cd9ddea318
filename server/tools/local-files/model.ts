import type { SdkName, ServiceName, Traits } from '../../client/layouts/index.ts';
import { namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import type { Reason } from '../../model/messages/file-reasons.ts';

export type FileKind = 'snapshot' | 'failover' | 'naming-cache' | 'naming-failover' | 'switch';

/** No dataId can hold `~`, so no SDK ever asks for a file renamed like this. */
export const disabledSuffix = '~disabled';
/** Beside a naming `failover` folder, for files that would break the reading of it. */
export const setAsideFolder = 'set-aside';

/** One SDK's cache folder. */
export interface Cache {
  readonly folder: string;
  readonly sdk: SdkName;
  readonly layout: Traits['layout'];
  /** On such a disk, an SDK that asks for `app.yaml` is given `App.yaml`. */
  readonly ignoresCase?: boolean;
}

/** What a file's path says about it. A stray file has neither `config` nor `service`. */
export interface Identity {
  readonly kind: FileKind;
  readonly sdk: SdkName;
  /** Java's folder for a server and namespace, or Node's unit. */
  readonly env: string;
  /** The namespace as the path spells it. */
  readonly tenant: string;
  readonly config?: { readonly group: string; readonly dataId: string };
  readonly service?: Required<ServiceName>;
  readonly namingFolder?: string;
  readonly isDataKey?: boolean;
  readonly disabled?: boolean;
}

/** What its bytes say. */
export interface Contents {
  /** Of the config's text, as servers and clients compute it. Absent if it was not read. */
  readonly md5?: string;
  /** Why it cannot be used as what its path says. */
  readonly defect?: Reason;
  readonly hasBom?: boolean;
  /** A naming file in a JVM charset that is not UTF-8. */
  readonly otherCharset?: boolean;
  readonly encrypted?: boolean;
  readonly instanceCount?: number;
  /** The major version of the Java client that wrote a naming cache. */
  readonly writerMajor?: number;
  readonly switchText?: string;
}

export interface SdkFile extends Identity, Contents {
  readonly path: string;
  readonly cache: Cache;
  readonly size: number;
  readonly modifiedAt: number;
}

/** The config on a Confdesk server that this file is a copy of. */
export function configKeyOf({ config, tenant, sdk }: Identity): ConfigKey | undefined {
  const namespace = sdk.startsWith('polaris') && tenant === 'default' ? '' : tenant;
  return config && { namespace: namespaceOf(namespace), group: config.group, dataId: config.dataId };
}
