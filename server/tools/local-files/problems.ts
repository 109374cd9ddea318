/** What is wrong with a file, or would mislead someone who looks at it. */
import { describeEras, erasOf, readSwitch, type Era } from '../../client/layouts/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { Reason, ReasonCode } from '../../model/messages/file-reasons.ts';
import type { Inventory } from './inventory.ts';
import { configKeyOf, type SdkFile } from './model.ts';
import { hasLiteralName, type NamingFolder } from './naming-folder.ts';
import { failoverReaders, isOfServer, type Place } from './places.ts';
import { obeys } from './verdict.ts';

/** A server to compare snapshots with. */
export interface ServerValues {
  /** From `serverIdsOf`. */
  readonly ids: readonly string[];
  /** The MD5 of each release. Empty for a deleted config, undefined for one that the server does not know. */
  md5sOf(key: ConfigKey): readonly string[] | undefined;
  /** Whether this snapshot came from the server, for one whose folder does not tell. */
  isSourceOf(file: SdkFile, key: ConfigKey): boolean;
}

/** Returns an empty list if no SDK version is affected. */
export function forEras(code: ReasonCode, eras: readonly Era[]): Reason[] {
  return eras.length === 0 ? [] : [{ code, values: { readers: describeEras(eras) } }];
}

/** Whether an SDK can read text from the file, even if the text is garbled or very large. */
export const isReadable = ({ defect }: SdkFile): boolean =>
  !defect || defect.code === 'binary' || defect.code === 'huge';

/** The versions for which this failover file overrides the server now. */
export function overriddenEras(inventory: Inventory, file: SdkFile): Era[] {
  if (file.kind !== 'failover' || !file.config || file.disabled || !isReadable(file)) return [];
  return inventory.placeOf(file).eras.filter((era) => obeys(era, file));
}

function snapshotProblems(file: SdkFile, key: ConfigKey, place: Place, server: ServerValues | undefined): Reason[] {
  if (file.size === 0) return place.eras.some((era) => era.emptiesSnapshot) ? [] : [{ code: 'half-written' }];
  if (!server || isOfServer(place, server.ids) === false || file.encrypted) return [];
  const isOurs = place.serverIds?.every((id) => server.ids.includes(id));
  const md5s = server.md5sOf(key) ?? (isOurs ? [] : undefined);
  // Another server's current snapshot differs from our value too, and is its app's only offline copy.
  if (!md5s || md5s.includes(file.md5 ?? '') || !(isOurs || server.isSourceOf(file, key))) return [];
  return [{ code: md5s.length === 0 ? 'deleted' : 'stale' }];
}

function unreadReasons(inventory: Inventory, key: ConfigKey, place: Place): Reason[] {
  if (place.eras.length === 0) return [{ code: 'wrong-namespace' }];
  const dataId = key.dataId.replace(/\.txt$/i, '');
  const hasSnapshot = (of: ConfigKey): boolean => inventory.filesOf(of).some(({ kind }) => kind === 'snapshot');
  if (!hasSnapshot(key) && hasSnapshot({ ...key, dataId })) return [{ code: 'extra-extension', values: { dataId } }];
  if (place.sdk !== 'java' || inventory.lastUsed.has(place)) return [];
  const used = inventory.filesOf(key).find((other) => other.kind === 'snapshot' && other.sdk === 'java');
  return used ? [{ code: 'unused-folder', values: { folder: inventory.placeOf(used).folder } }] : [];
}

function failoverProblems(inventory: Inventory, file: SdkFile, key: ConfigKey, place: Place): Reason[] {
  const problems = unreadReasons(inventory, key, place);
  if (file.size === 0) {
    problems.push({
      code: failoverReaders(place).some((era) => obeys(era, file)) ? 'empty-overrides' : 'empty-ignored',
    });
  }
  return file.hasBom ? [...problems, { code: 'bom' }] : problems;
}

function switchProblems(naming: NamingFolder, file: SdkFile): Reason[] {
  const readings = erasOf('java').map((era) => readSwitch(file.switchText ?? '', era));
  if (readings.includes(undefined)) return [{ code: 'switch-garbled' }];
  const isIgnored = readings.includes(true) && !naming.eras.some((era) => naming.switchOn(era));
  return isIgnored ? forEras('switch-misplaced', naming.eras) : [];
}

function namingProblems(naming: NamingFolder, file: SdkFile): Reason[] {
  if (file.kind === 'switch') return file.defect ? [file.defect] : switchProblems(naming, file);
  const endsScan = (era: Era): boolean =>
    era.strayEndsScan && (file.service ? era.dataNames === 'literal' && !hasLiteralName(file) : !hasLiteralName(file));
  const isData = file.kind === 'naming-failover';
  const problems = [
    ...(file.defect ? [file.defect] : []),
    ...(file.otherCharset ? [{ code: 'other-charset' } as const] : []),
    ...forEras('ends-scan', isData ? naming.eras.filter(endsScan) : []),
  ];
  const isUnloaded = (era: Era): boolean => file.modifiedAt > (naming.switchOn(era)?.modifiedAt ?? Infinity);
  return isData && problems.length === 0 && naming.eras.some(isUnloaded) ? [{ code: 'newer-than-switch' }] : problems;
}

export function problemsOf(inventory: Inventory, file: SdkFile, server?: ServerValues): Reason[] {
  const naming = file.namingFolder === undefined ? undefined : inventory.namingFolders.get(file.namingFolder);
  if (naming) return namingProblems(naming, file);
  const key = configKeyOf(file);
  if (!key) return file.defect ? [file.defect] : [];
  const place = inventory.placeOf(file);
  if (file.defect) {
    const stalls = file.defect.code === 'folder' && file.kind === 'failover' && !file.disabled;
    const stalled = place.eras.filter((era) => stalls && era.folderStallsListeners);
    return stalled.length > 0 ? forEras('folder-stalls', stalled) : [file.defect];
  }
  if (file.kind === 'snapshot') return snapshotProblems(file, key, place, server);
  return file.disabled ? [] : failoverProblems(inventory, file, key, place);
}
