import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupedName, splitGroupedName, type ServiceName } from '../../wire/nacos-service-info.ts';
import * as layouts from '../layouts/index.ts';
import { imitatedVersions, type ClientProtocol } from '../link.ts';
import { modifiedAt, readText, writeNewer, writeText } from '../local-disk.ts';
import { jsonObject } from '../refusal.ts';
import { asListing, type Listing } from './model.ts';

/** By `group@@name`. */
export type Listings = Map<string, Listing>;

/** The naming cache, the failover folder and its switch, where the imitated Java client keeps them. */
export class NamingFiles {
  readonly traits: layouts.Traits;
  /** The files that the last reading of a folder got nothing from. The SDK itself keeps quiet about them. */
  ignored: string[] = [];
  private readonly folder: string;
  private readonly failoverFolder: string;
  private readonly switchPath: string;
  private switchSeenAt = 0;

  constructor(protocol: ClientProtocol, home: string, namespace: string) {
    const era = (this.traits = layouts.eraOf({ sdk: 'java', version: imitatedVersions[protocol] }));
    this.folder = layouts.namingFolder(layouts.cacheFolder(home, era), namespace);
    this.failoverFolder = join(this.folder, 'failover');
    this.switchPath = layouts.switchPaths(this.folder, era)[0] as string;
  }

  saveCache({ group, name: service }: ServiceName, listing: Listing): void {
    writeText(layouts.namingCachePath(this.folder, { group, service }), JSON.stringify(listing));
  }

  readCache(): Listings {
    return this.scan(this.folder, layouts.formDecode);
  }

  readFailover(): Listings {
    return this.scan(this.failoverFolder, this.traits.dataNames === 'literal' ? String : layouts.formDecode);
  }

  /** What the switch now says, or undefined if it has nothing new: it is read only when its time has risen. */
  pollSwitch(): boolean | undefined {
    const time = modifiedAt(this.switchPath);
    if (time === undefined) return false;
    if (time <= this.switchSeenAt) return undefined;
    this.switchSeenAt = time;
    const text = readText(this.switchPath) ?? '';
    return text === '' && this.traits.namingFailover === 'all' ? false : layouts.readSwitch(text, this.traits);
  }

  get switchIsOn(): boolean {
    return layouts.readSwitch(readText(this.switchPath) ?? '', this.traits) ?? false;
  }

  get hasFailoverFiles(): boolean {
    return filesIn(this.failoverFolder).length > 0;
  }

  /** The SDK's own backup. Java 1.4.8 writes it under encoded names, which it then cannot read. */
  backUp(listings: Listings): void {
    for (const [key, listing] of listings) writeText(this.backupPath(key), JSON.stringify(listing));
  }

  /** What an operator does: puts these lists where the SDK can read them, then sets the switch. */
  setSwitch(on: boolean, listings: Listings): void {
    for (const [key, listing] of on ? listings : []) {
      const { group, name: service } = splitGroupedName(key);
      writeText(this.backupPath(key), undefined);
      writeText(layouts.namingFailoverPath(this.folder, { group, service }), JSON.stringify(listing));
    }
    writeNewer(this.switchPath, on ? '1' : '0');
  }

  private backupPath(key: string): string {
    const { group, name: service } = splitGroupedName(key);
    return layouts.namingCachePath(this.failoverFolder, { group, service });
  }

  private scan(folder: string, decode: (fileName: string) => string): Listings {
    const listings: Listings = new Map();
    const files = filesIn(folder).filter((file) => file !== basename(this.switchPath));
    const ignored = new Set(files);
    for (const file of files) {
      const name = layouts.parseServiceName(decode(file));
      // As in Java, a stray file costs every service after it.
      if (!name) break;
      const listing = asListing(jsonObject(readText(join(folder, file))?.split(/\r?\n/)[0] ?? ''));
      if (listing?.hosts.length && name.clusters === '') {
        listings.set(groupedName({ group: name.group, name: layouts.formDecode(name.service) }), listing);
        ignored.delete(file);
      }
    }
    this.ignored = [...ignored];
    return listings;
  }
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  } catch {
    return [];
  }
}
