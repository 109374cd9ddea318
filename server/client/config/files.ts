import { join } from 'node:path';
import { cacheFolder, eraOf, javaEnv, pathsIn, shortenEnv, type ConfigPaths } from '../layouts/index.ts';
import { imitatedVersions, type Link } from '../link.ts';
import { modifiedAt, readText, writeText } from '../local-disk.ts';
import { parseEndpoint } from '../server-list.ts';
import type { ConfigName, ServedConfig } from './model.ts';

export interface FileOptions {
  /** The folder that holds `nacos/`. Without it the client touches no file. */
  readonly home?: string;
  /** Java's `SnapShotSwitch`. Default true. */
  readonly snapshots?: boolean;
}

/** Snapshot and failover files, where the imitated Java client keeps them. */
export class ConfigFiles {
  private readonly era;
  private readonly cache: string;
  private readonly env: string;
  private readonly namespace: string;

  constructor(
    { protocol, namespace, options }: Pick<Link, 'protocol' | 'namespace' | 'options'>,
    home: string,
    private readonly snapshots = true,
  ) {
    this.era = eraOf({ sdk: 'java', version: imitatedVersions[protocol] });
    this.cache = cacheFolder(home, this.era);
    this.namespace = namespace;
    if (options.endpoint) {
      const { host, port, contextPath } = parseEndpoint(options.endpoint, options.contextPath);
      const parts = protocol === 'http' ? [host] : [`Config-custom-${host}`, port, contextPath.slice(1), 'serverlist'];
      const env = [...parts, namespace]
        .filter(Boolean)
        .join(protocol === 'http' ? '-' : '_')
        .replace(/[/:]/g, '_');
      this.env = this.era.shortensEnv ? shortenEnv(env) : env;
    } else {
      this.env = javaEnv(this.era, options.serverAddr ?? '', namespace);
    }
  }

  get root(): string {
    return join(this.cache, 'config');
  }

  pathsOf({ dataId, group }: ConfigName): Required<ConfigPaths> {
    return pathsIn(this.cache, this.era, this.env, {
      namespace: this.namespace,
      group,
      dataId,
    }) as Required<ConfigPaths>;
  }

  /** With the time at which the file was modified. */
  readFailover(name: ConfigName): (ServedConfig & { modifiedAt: number }) | undefined {
    const { failover, keyFailover } = this.pathsOf(name);
    const time = modifiedAt(failover);
    const config = time === undefined ? undefined : read(failover, keyFailover);
    return config && { ...config, modifiedAt: time ?? 0 };
  }

  readSnapshot(name: ConfigName): ServedConfig | undefined {
    const { snapshot, keySnapshot } = this.pathsOf(name);
    return this.snapshots ? read(snapshot, keySnapshot) : undefined;
  }

  /** Without a config, it deletes the files. */
  saveSnapshot(name: ConfigName, config: ServedConfig | undefined): void {
    if (!this.snapshots) return;
    const { snapshot, keySnapshot } = this.pathsOf(name);
    writeText(snapshot, config?.content);
    writeText(keySnapshot, config?.encryptedDataKey);
  }
}

function read(path: string, keyPath: string): ServedConfig | undefined {
  const content = readText(path);
  return content === undefined ? undefined : { content, encryptedDataKey: readText(keyPath) };
}
