import { basename } from 'node:path';
import {
  erasOf,
  readSwitch,
  switchPaths,
  type Era,
  type SdkName,
  type ServiceName,
} from '../../client/layouts/index.ts';
import type { SdkFile } from './model.ts';

export interface ServiceFiles {
  readonly name: Required<ServiceName>;
  cache?: SdkFile;
  /** The SDK's own backup and a file made by hand can both be there, under two spellings of the name. */
  readonly failover: SdkFile[];
}

export const joinedServiceName = ({ group, service, clusters }: ServiceName): string =>
  [group, service, clusters].filter(Boolean).join('@@');

export const hasLiteralName = (file: SdkFile): boolean => basename(file.path).includes('@@');

/** One namespace's naming cache, failover data and switch. */
export class NamingFolder {
  readonly services = new Map<string, ServiceFiles>();
  readonly switches: readonly SdkFile[];
  /** The Java versions that seem to use it: all of them, if nothing on disk tells. */
  readonly eras: readonly Era[];
  private readonly switchesOn = new Map<Era, SdkFile>();

  constructor(
    readonly folder: string,
    readonly sdk: SdkName,
    readonly namespace: string,
    readonly files: readonly SdkFile[] = [],
    /** The versions that keep configs in the same cache. */
    configEras: readonly Era[] = [],
  ) {
    this.switches = files.filter(({ kind }) => kind === 'switch');
    if (this.switches.length > 0) this.readSwitches();
    for (const file of files) {
      if (!file.service) continue;
      const entry = this.services.get(joinedServiceName(file.service)) ?? { name: file.service, failover: [] };
      this.services.set(joinedServiceName(file.service), entry);
      if (file.kind === 'naming-cache') entry.cache = file;
      else entry.failover.push(file);
    }

    const all = sdk === 'java' ? erasOf('java') : [];
    const majors = new Set(files.flatMap((file) => (file.kind === 'naming-cache' ? (file.writerMajor ?? []) : [])));
    // Early 3.x releases write the cache as 2.x does.
    const wrote = (era: Era): boolean =>
      majors.has(parseInt(era.version)) || (majors.has(2) && parseInt(era.version) > 2);
    const usedForConfigs = all.filter((era) => configEras.includes(era));
    const confirmedMajors = usedForConfigs.map(({ version }) => parseInt(version));
    const likely = all.filter(
      (era) => wrote(era) && (configEras.includes(era) || !confirmedMajors.includes(parseInt(era.version))),
    );
    this.eras = [likely, usedForConfigs].find((some) => some.length > 0) ?? all;
  }

  /** The file whose time counts, if this version's switch is on. */
  switchOn(era: Era): SdkFile | undefined {
    return this.switchesOn.get(era);
  }

  /** The versions that look for their switch at this path. */
  readersOf({ path }: SdkFile): Era[] {
    return erasOf('java').filter((era) => switchPaths(this.folder, era).includes(path));
  }

  /** Checks every SDK version, because an app that has left no files in this folder would obey the switch too. */
  get erasOn(): Era[] {
    return [...this.switchesOn.keys()];
  }

  /** All of a version's switch files must be there. The first one's text counts, and the last one's time. */
  private readSwitches(): void {
    for (const era of erasOf('java')) {
      const files = switchPaths(this.folder, era).map((path) => this.switches.find((file) => file.path === path));
      const last = files.at(-1);
      if (last && files[0] && readSwitch(files[0].switchText ?? '', era)) this.switchesOn.set(era, last);
    }
  }
}
