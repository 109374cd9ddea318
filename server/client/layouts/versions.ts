/**
 * What each SDK version reads, writes and notices on disk. A row lists what changed in that version; all else
 * carries over from the row above. These are client versions: the server's version never affects a file.
 */
import { isAtLeast } from '../../formats/version-numbers.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

export type SdkName = 'java' | 'go' | 'python' | 'node' | 'polaris-go' | 'polaris-java';

export interface SdkVersion {
  readonly sdk: SdkName;
  readonly version: string;
}

export interface Traits {
  /** How config files are arranged; `config-paths.ts` spells each out. */
  readonly layout: 'java' | 'flat' | 'python-http' | 'node' | 'polaris';
  /** How Java names the folder of one server and namespace. */
  readonly env: 'none' | 'namespace-last' | 'shared' | 'namespace-first' | 'config-prefix';
  /** Past 50 characters, that name ends in an MD5. */
  readonly shortensEnv: boolean;
  /** What stands in config paths when the app sets no namespace. */
  readonly blankNamespace: '' | 'public';
  readonly failover: 'none' | 'any' | 'unless-empty';
  /** When a running listener notices a failover file. */
  readonly listener: 'never' | 'next-poll' | 'while-in-sync' | 'on-server-change';
  /** A folder at a failover path stalls every listener of the client. */
  readonly folderStallsListeners: boolean;
  /** What it does with its snapshot while the server is unreachable. */
  readonly offline: 'snapshot' | 'snapshot-unless-empty' | 'fails';
  /** It records "not found" as an empty snapshot instead of deleting the file. */
  readonly emptiesSnapshot: boolean;
  readonly encodesNames: boolean;

  /** Beside the `failover` folder, inside it, or both: the time from inside and the content from beside. */
  readonly switchPlace: 'none' | 'beside' | 'both' | 'inside';
  /** Which of several lines in the switch decides. */
  readonly switchLine: 'last' | 'any' | 'first';
  readonly switchTurnsItselfOff: boolean;
  /** With `all`, a service without failover data has no instances while the switch is on. */
  readonly namingFailover: 'all' | 'per-service';
  /** How the `@@` in a failover data file's name may be spelled. */
  readonly dataNames: 'any' | 'literal' | 'literal-or-encoded';
  /** A file not named like a service ends the reading of the failover folder. */
  readonly strayEndsScan: boolean;
}

const none: Traits = {
  layout: 'flat',
  env: 'none',
  shortensEnv: false,
  blankNamespace: '',
  failover: 'none',
  listener: 'never',
  folderStallsListeners: false,
  offline: 'snapshot',
  emptiesSnapshot: false,
  encodesNames: false,
  switchPlace: 'none',
  switchLine: 'last',
  switchTurnsItselfOff: false,
  namingFailover: 'all',
  dataNames: 'any',
  strayEndsScan: false,
};

// prettier-ignore
const changes: Record<SdkName, Record<string, Partial<Traits>>> = {
  java: {
    '1.0.0': { layout: 'java', env: 'namespace-last', failover: 'any', listener: 'next-poll', switchPlace: 'beside' },
    '1.4.1': { dataNames: 'literal', strayEndsScan: true },
    '2.0.0': { env: 'shared', listener: 'never' },
    '2.1.0': { env: 'namespace-first' },
    '2.2.1': { switchPlace: 'both', dataNames: 'literal-or-encoded', strayEndsScan: false },
    '2.2.4': { shortensEnv: true },
    '2.3.0': { listener: 'while-in-sync', folderStallsListeners: true, switchPlace: 'inside' },
    '2.3.1': { namingFailover: 'per-service', switchLine: 'any', switchTurnsItselfOff: true, strayEndsScan: true },
    '2.4.0': { switchLine: 'first', switchTurnsItselfOff: false },
    '2.5.0': { env: 'config-prefix' },
    '3.0.0': { blankNamespace: 'public' },
  },
  go: {
    '1.0.0': { layout: 'flat', emptiesSnapshot: true },
    '2.0.4': { failover: 'unless-empty' },
  },
  python: {
    '0.1.0': { layout: 'python-http', failover: 'any', listener: 'on-server-change' },
    '2.0.0': { layout: 'flat', failover: 'unless-empty', listener: 'never', offline: 'fails', emptiesSnapshot: true },
  },
  node: {
    '1.0.0': { layout: 'node', offline: 'snapshot-unless-empty', emptiesSnapshot: true },
    '2.6.3': { offline: 'snapshot', encodesNames: true },
  },
  'polaris-go': { '1.0.0': { layout: 'polaris' } },
  'polaris-java': { '1.0.0': { layout: 'polaris' } },
};

/** A run of versions that behave alike. `version` is its first. */
export interface Era extends SdkVersion, Traits {
  /** The first version of the next era. */
  readonly before: string | undefined;
}

export const eras: readonly Era[] = Object.entries(changes).flatMap(([sdk, rows]) => {
  let traits = none;
  return Object.entries(rows).map(([version, change], index, all) => {
    traits = { ...traits, ...change };
    return { ...traits, sdk: sdk as SdkName, version, before: all[index + 1]?.[0] };
  });
});

export function erasOf(sdk: SdkName): Era[] {
  return eras.filter((era) => era.sdk === sdk);
}

export function eraOf({ sdk, version }: SdkVersion): Era {
  const era = erasOf(sdk).findLast((candidate) => isAtLeast(version, candidate.version));
  if (!era) throw new ConfdeskError('invalid', say('files.no-such-version', { sdk, version }), { field: 'sdk' });
  return era;
}

/** Reads `java@2.5.1`. A bare name means the newest version, and `java@1` or `java@2.2` the newest of that line. */
export function parseSdk(text: string): SdkVersion {
  const [, name = '', given] =
    /^([a-z-]+)(?:@v?(\d+(?:\.\d+){0,2})(?:\.x|[.-][\w.-]+)?)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!Object.hasOwn(changes, name)) {
    const message = say('files.no-such-sdk', { text, names: Object.keys(changes).join(', ') });
    throw new ConfdeskError('invalid', message, { field: 'sdk' });
  }
  const sdk = name as SdkName;
  if (given?.split('.').length === 3) return { sdk, version: given };
  const era = eraOf({ sdk, version: `${given ?? 999}.999.999` });
  const lineStart = `${given ?? 0}.0.0`.split('.').slice(0, 3).join('.');
  return { sdk, version: isAtLeast(lineStart, era.version) ? lineStart : era.version };
}

const sdkTitles: Record<SdkName, string> = {
  java: 'Java',
  go: 'Go',
  python: 'Python',
  node: 'Node.js',
  'polaris-go': 'Polaris Go',
  'polaris-java': 'Polaris Java',
};

function versionBefore(version: string): string {
  const parts = version.split('.').map(Number);
  const last = parts.findLastIndex((part) => part > 0);
  return [...parts.slice(0, last), (parts[last] ?? 0) - 1, 'x'].slice(0, 3).join('.');
}

/** Such as `Java 1.x, 2.1.0–2.4.x`, for some eras of one SDK. It reads the same in every language. */
export function describeEras(some: readonly Era[]): string {
  if (!some[0]) return '';
  const all = erasOf(some[0].sdk);
  const isIn = (index: number): boolean => some.some((era) => era === all[index]);
  const runs = all.flatMap(({ version }, start) => {
    if (!isIn(start) || isIn(start - 1)) return [];
    const before = all.find((_, index) => index > start && !isIn(index))?.version;
    if (!before) return start === 0 ? [] : `${version}+`;
    const last = versionBefore(before);
    if (start === 0) return last === '1.x' ? last : `≤${last}`;
    return [version, version.replace(/\.0$/, '.x')].includes(last) ? last : `${version}–${last}`;
  });
  return `${sdkTitles[some[0].sdk]} ${runs.join(', ')}`.trim();
}
