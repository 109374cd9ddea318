/** How Spring Cloud Alibaba releases differ. A row lists what changed; all else carries over from the row above. */
import { isAtLeast, versionNumber } from '../../formats/version-numbers.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

export interface Release {
  readonly version: string;
  /** The Spring Boot version that it was made for. */
  readonly boot: string;
  /** The bundled Nacos client. */
  readonly client: string;
  readonly bootstrap: 'default' | 'opt-in' | 'loads-nothing';
  readonly imports: boolean;
  /** An imported config may import others. */
  readonly nestedImports: boolean;
  /** The start fails if bootstrap mode is off and nothing is imported. */
  readonly importCheck: boolean;
  /** The settings are a bean's too, so they are bound in bootstrap mode and at the end, and not only for imports. */
  readonly settingsBean: boolean;
  /** Bootstrap mode makes its client before the application files are read, so their imports get that client too. */
  readonly earlyClient: boolean;
  readonly ownParsers: boolean;
  readonly garblesProperties: boolean;
  /** Bootstrap mode also asks for the dataId without an extension. */
  readonly bareDataId: boolean;
  readonly preference: boolean;
  /** An import's source is named for its group too, so equal dataIds don't collide. */
  readonly groupInName: boolean;
  readonly blanksPublic: boolean;
  /** The first import fixes the default group, and an identical import is loaded once. */
  readonly sharesImportSettings: boolean;
  /** Bootstrap mode loads a profile group's members before the profile itself. */
  readonly membersFirst: boolean;
  /** A refresh in bootstrap mode takes the pushed text instead of reading again. */
  readonly usesPushedText: boolean;
}

const first: Release = {
  version: '2.1.0',
  boot: '2.1',
  client: '1.1.1',
  bootstrap: 'default',
  imports: false,
  nestedImports: false,
  importCheck: false,
  settingsBean: true,
  earlyClient: true,
  ownParsers: true,
  garblesProperties: false,
  bareDataId: false,
  preference: false,
  groupInName: false,
  blanksPublic: false,
  sharesImportSettings: true,
  membersFirst: false,
  usesPushedText: false,
};

const changes: Record<string, Partial<Release>> = {
  '2.1.0': {},
  '2.1.1': { client: '1.1.4', bareDataId: true },
  '2.1.2': { client: '1.2.1' },
  '2.1.4': { client: '1.4.1', ownParsers: false },
  '2.2.0': { boot: '2.2', client: '1.1.4', ownParsers: true },
  '2.2.1': { client: '1.2.1' },
  '2.2.4': { boot: '2.3', client: '1.4.1', ownParsers: false, garblesProperties: true },
  '2.2.5': { garblesProperties: false },
  '2.2.6': { client: '1.4.2' },
  '2.2.7': { client: '2.0.3' },
  '2.2.8': { client: '2.1.0' },
  '2.2.9': {},
  '2021.1': { boot: '2.4', client: '1.4.1', bootstrap: 'opt-in' },
  '2021.0.1.0': { boot: '2.6', client: '1.4.2', imports: true, nestedImports: true },
  '2021.0.4.0': { client: '2.0.4', preference: true, importCheck: true, nestedImports: false },
  '2021.0.5.0': { client: '2.2.0', groupInName: true, blanksPublic: true },
  '2021.0.6.0': { boot: '2.7', usesPushedText: true },
  '2021.0.6.2': { sharesImportSettings: false, earlyClient: false },
  '2022.0.0.0': {
    boot: '3.0',
    client: '2.2.1',
    membersFirst: true,
    sharesImportSettings: true,
    earlyClient: true,
    usesPushedText: false,
  },
  '2022.0.0.2': { client: '2.2.3', sharesImportSettings: false, earlyClient: false, usesPushedText: true },
  '2023.0.0.0': { boot: '3.2', client: '2.3.0', sharesImportSettings: true, earlyClient: true },
  '2023.0.1.0': { client: '2.3.2' },
  '2023.0.1.2': { sharesImportSettings: false, earlyClient: false },
  '2023.0.1.3': { client: '2.4.2', bootstrap: 'loads-nothing', settingsBean: false },
  '2023.0.3.3': {},
  '2023.0.3.4': { client: '2.4.3' },
  '2025.0.0.0': { boot: '3.5', client: '3.0.3' },
  '2025.1.0.0': { boot: '4.0', client: '3.1.1' },
};

/** Oldest first. */
export const releases: readonly Release[] = Object.entries(changes).reduce<Release[]>(
  (rows, [version, change]) => [...rows, { ...(rows.at(-1) ?? first), ...change, version }],
  [],
);

/** The row of this version, or else of the latest release before it. */
export function releaseOf(version: string): Release {
  const number = versionNumber(version);
  if (!number) {
    const message = say('explain.bad-version', { version });
    throw new ConfdeskError('invalid', message, { field: 'version' });
  }
  // 2021.1 came before 2021.0.1.0.
  const inOrder = (each: string): string => (each === '2021.1' ? '2020.0' : each);
  return releases.findLast((row) => isAtLeast(inOrder(number), inOrder(row.version))) ?? first;
}

/** For a build that does not tell: the latest release that fits what is known. */
export function likelyRelease(boot: string | undefined, usesBootstrap: boolean): Release {
  const fitting = releases.filter((row) => boot === undefined || isAtLeast(boot, row.boot));
  return fitting.findLast((row) => !usesBootstrap || row.bootstrap !== 'loads-nothing') ?? first;
}
