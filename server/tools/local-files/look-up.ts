import { statSync } from 'node:fs';
import { cacheFolder, configPaths, eraOf, type ConfigPaths, type SdkVersion } from '../../client/layouts/index.ts';
import { readBytes } from '../../core/plans/file-medium.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { throwIfShortage } from './shortage.ts';
import { obeys, verdictOf, type Verdict } from './verdict.ts';

export interface Question {
  /** The app's home-like folder. */
  readonly home: string;
  readonly sdk: SdkVersion;
  readonly serverAddr: string;
  /** With the namespace as the app spells it: blank for none. */
  readonly key: ConfigKey;
  /** Whether the server has the config. Assumed if left out. */
  readonly serverHas?: boolean;
}

export interface FileText {
  readonly path: string;
  readonly text: string;
  readonly size: number;
  readonly modifiedAt: number;
}

export interface Answer extends Verdict {
  readonly paths: ConfigPaths;
  /** Only one that this SDK obeys. */
  readonly failover: FileText | undefined;
  readonly snapshot: FileText | undefined;
}

/** An SDK treats an unreadable file as missing. It does read a file past our size limit, so that case still throws. */
function readIfThere(path: string | undefined): FileText | undefined {
  if (path === undefined) return undefined;
  try {
    const bytes = readBytes(path);
    return { path, text: bytes.toString(), size: bytes.length, modifiedAt: Math.round(statSync(path).mtimeMs) };
  } catch (error) {
    throwIfShortage(path, error);
    if (error instanceof ConfdeskError && error.code === 'too-large') throw error;
    return undefined;
  }
}

/** Why would this SDK version get the value that it gets? Reads two files, and needs no scan and no server. */
export function lookUp({ home, sdk, serverAddr, key, serverHas = true }: Question): Answer {
  const era = eraOf(sdk);
  const paths = configPaths(cacheFolder(home, sdk), sdk, serverAddr, key);
  const [failover, snapshot] = [paths.failover, paths.snapshot].map(readIfThere);
  return {
    paths,
    failover: failover && obeys(era, failover) ? failover : undefined,
    snapshot,
    ...verdictOf(era, { failover, snapshot }, serverHas),
  };
}
