/** Decides where a failover file or switch has to go, from what the user said and what is on disk. */
import { basename } from 'node:path';
import {
  cacheFolder,
  defaultServerAddr,
  describeEras,
  eraOf,
  erasOf,
  javaEnv,
  namingFolder,
  parseSdk,
  type Era,
} from '../../../client/layouts/index.ts';
import { defaultNamespace, namespaceOf, type ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say, type Message } from '../../../model/messages/message.ts';
import type { Inventory } from '../inventory.ts';
import type { Cache } from '../model.ts';
import { NamingFolder } from '../naming-folder.ts';
import { failoverReaders, placeAt, type Place } from '../places.ts';

export interface ScannedRoots {
  readonly inventory: Inventory;
  /** The first is where an SDK that has left no files is assumed to keep them. */
  readonly roots: readonly string[];
  /** Whether the user named that first root, as opposed to it being their home. */
  readonly rootIsNamed: boolean;
  readonly platform: NodeJS.Platform;
}

/** All optional: what is left out is inferred. */
export interface PlaceHints {
  readonly placeId?: string;
  /** Such as `java@2.5.1`. */
  readonly sdk?: string;
  /** As the app spells it. */
  readonly serverAddr?: string;
}

const sdkError = (reason: Message): ConfdeskError => new ConfdeskError('invalid', reason, { field: 'sdk' });

function cacheFor({ inventory, roots, rootIsNamed }: ScannedRoots, era: Era): Cache {
  const { sdk, layout } = era;
  const [root = ''] = roots;
  const found = inventory.caches.filter((cache) => cache.layout === layout);
  const existing = found.find((cache) => cache.sdk === sdk) ?? found.find((cache) => cache.folder === root);
  if (existing) return existing;
  if (!rootIsNamed && (sdk === 'go' || layout === 'python-http')) {
    throw sdkError(say('files.kept-with-app', { sdk: describeEras([era]) }));
  }
  const usual = cacheFolder(root, era);
  return { folder: sdk === 'go' || basename(usual) === basename(root) ? root : usual, sdk, layout };
}

function newPlace(cache: Cache, era: Era, serverAddr: string, key: ConfigKey): Place {
  const tenant = key.namespace === defaultNamespace ? era.blankNamespace : key.namespace;
  const env = era.layout === 'java' ? javaEnv(era, serverAddr, tenant) : '';
  return placeAt(cache, { sdk: era.sdk, env, tenant }, [serverAddr]);
}

/** Places that can take a failover file for this key: first those that hold it, then the most lately used. */
export function placesFor(inventory: Inventory, key: ConfigKey): Place[] {
  const heldAt = new Map<Place, number>();
  for (const file of inventory.filesOf(key)) {
    const place = inventory.placeOf(file);
    heldAt.set(place, Math.max(heldAt.get(place) ?? 0, file.kind === 'snapshot' ? file.modifiedAt : 1));
  }
  const usedAt = (place: Place): number => inventory.lastUsed.get(place) ?? -1;
  return [...inventory.places.values()]
    .filter((place) => namespaceOf(place.tenant) === key.namespace && failoverReaders(place).length > 0)
    .sort((a, b) => (heldAt.get(b) ?? 0) - (heldAt.get(a) ?? 0) || usedAt(b) - usedAt(a));
}

/** Where the key's failover file goes. If the user named an SDK version, the place lists only that one as a reader. */
export function choosePlace(disk: ScannedRoots, key: ConfigKey, { placeId, sdk, serverAddr }: PlaceHints): Place {
  const { inventory } = disk;
  const known = placesFor(inventory, key);
  if (placeId !== undefined) {
    const place = known.find(({ id }) => id === placeId);
    if (place) return place;
    throw new ConfdeskError('not-found', say('files.place-gone'));
  }

  const era = sdk === undefined ? undefined : eraOf(parseSdk(sdk));
  if (sdk !== undefined && era?.failover === 'none') throw sdkError(say('files.sdk-without-failover', { sdk }));
  const narrowed = (place: Place): Place => (era ? { ...place, eras: [era] } : place);
  const fitsSdk = (place: Place): boolean => !era || place.eras.includes(era);
  // Java names the folder after the address as the app spells it, so only that spelling fits.
  const fitsServer = ({ sdk: name, eras, env, tenant }: Place): boolean =>
    serverAddr === undefined || name !== 'java' || eras.some((each) => javaEnv(each, serverAddr, tenant) === env);
  const existing = known.find((place) => fitsSdk(place) && fitsServer(place));
  if (existing) return narrowed(existing);

  // No app has used this namespace with this server yet, so go by the one that ran last.
  const [lastUsed] = [...inventory.lastUsed]
    .filter(([place]) => fitsSdk(place) && failoverReaders(place).length > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([place]) => place);
  const address = serverAddr ?? lastUsed?.serverAddr ?? defaultServerAddr;
  if (era) return narrowed(newPlace(lastUsed?.cache ?? cacheFor(disk, era), era, address, key));
  if (!lastUsed) throw sdkError(say('files.sdk-unknown'));
  const [first, ...others] = failoverReaders(lastUsed).map((each) => newPlace(lastUsed.cache, each, address, key));
  if (first && others.every(({ id }) => id === first.id)) return first;
  throw sdkError(say('files.version-ambiguous', { versions: describeEras(lastUsed.eras) }));
}

export interface NamingHints {
  /** One that the scan found. Otherwise the namespace decides. */
  readonly folder?: string;
  readonly namespace?: string;
  readonly sdk?: string;
}

export function chooseNaming(
  disk: ScannedRoots,
  { folder, namespace, sdk }: NamingHints,
): { naming: NamingFolder; eras: readonly Era[] } {
  const era = sdk === undefined ? undefined : eraOf(parseSdk(sdk));
  if (sdk !== undefined && era?.switchPlace === 'none')
    throw sdkError(say('files.sdk-without-naming-failover', { sdk }));
  const folders = [...disk.inventory.namingFolders.values()].filter((each) => each.sdk === 'java');
  const name = namespaceOf(namespace);
  const found = folders.find((each) => (folder === undefined ? each.namespace === name : each.folder === folder));
  if (!found && folder !== undefined) throw new ConfdeskError('not-found', say('files.not-naming-folder', { folder }));
  const usedEras = [...disk.inventory.lastUsed.keys()].flatMap((place) => place.eras);
  const newFolder = (): string => namingFolder(cacheFor(disk, era ?? eraOf(parseSdk('java'))).folder, name);
  const naming = found ?? new NamingFolder(newFolder(), 'java', name, [], usedEras);
  // Always write the newest versions' switch file too: it harms no older version, and the app may have left no files yet.
  const isCurrent = (each: Era): boolean => each.switchPlace === 'inside' && each.switchLine === 'first';
  const likely = erasOf('java').filter((each) => naming.eras.includes(each) || isCurrent(each));
  return { naming, eras: era ? [era] : likely };
}
