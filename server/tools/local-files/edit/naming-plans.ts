import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { namingFailoverPath, switchPaths, type Era, type ServiceName } from '../../../client/layouts/index.ts';
import { ConfdeskError } from '../../../errors.ts';
import type { Reason } from '../../../formats/file-reasons.ts';
import type { Inventory } from '../inventory.ts';
import { setAsideFolder, type SdkFile } from '../model.ts';
import { formatNamingData, parseNamingData, type NamingInstance } from '../naming-data.ts';
import { hasLiteralName, serviceId, type NamingFolder, type ServiceFiles } from '../naming-folder.ts';
import { forEras } from '../problems.ts';
import { readText } from '../scan/contents.ts';
import { absent, fileOf, stateOf } from './disk.ts';
import type { Plan, Write } from './plan.ts';

/** Gives instances for a service that has no failover data. */
export type InstanceSource = (service: ServiceFiles) => readonly NamingInstance[];

export const instancesIn = (file: SdkFile | undefined): NamingInstance[] =>
  file?.instanceCount ? (parseNamingData(readText(file))?.instances ?? []) : [];

/** Of two spellings, the one made by hand counts before the SDK's own backup. */
export function failoverDataOf({ failover }: ServiceFiles): SdkFile | undefined {
  const usable = failover.filter(({ instanceCount }) => instanceCount);
  return usable.find(hasLiteralName) ?? usable[0];
}

/** The file beside the folder goes first: 2.2.x reads it as soon as the time of the one inside rises. */
function switchWrites(paths: readonly string[], on: boolean): Write[] {
  const ordered = [...new Set(paths)].sort((a, b) => a.length - b.length);
  return ordered.map((path) => ({ path, state: fileOf(on ? '1' : '0'), isSwitch: true }));
}

/** Apps load data only at the moment that they read an "on". */
function reloading(naming: NamingFolder): Pick<Plan, 'writes' | 'effects'> {
  const writes = switchWrites(
    naming.erasOn.flatMap((era) => switchPaths(naming.folder, era)),
    true,
  );
  return { writes, effects: [{ code: writes.length > 0 ? 'data-reloads' : 'data-waits' }] };
}

const dataWrite = (naming: NamingFolder, name: ServiceName, instances: readonly NamingInstance[]): Write => ({
  path: namingFailoverPath(naming.folder, name),
  state: fileOf(formatNamingData(name, instances, naming.eras)),
});

function setAside(naming: NamingFolder, { path, modifiedAt }: SdkFile): Write[] {
  return [
    { path: join(naming.folder, setAsideFolder, `${modifiedAt}-${basename(path)}`), state: stateOf(path) },
    { path, state: absent },
  ];
}

/** Leaves the failover folder so that every version loads all of it. Nothing is deleted, only set aside. */
function tidying(naming: NamingFolder): Write[] {
  const writes: Write[] = [];
  for (const file of naming.files) {
    if (file.kind !== 'naming-failover' || hasLiteralName(file)) continue;
    // SDKs pass over folders.
    if (lstatSync(file.path, { throwIfNoEntry: false })?.isDirectory() === false)
      writes.push(...setAside(naming, file));
  }
  for (const service of naming.services.values()) {
    const data = failoverDataOf(service);
    if (data && (data.defect ?? !hasLiteralName(data))) writes.push(dataWrite(naming, service.name, instancesIn(data)));
  }
  return writes;
}

const emptiedWarnings = (eras: readonly Era[], names: readonly ServiceName[]): Reason[] =>
  names.flatMap((name) =>
    forEras(
      'service-emptied',
      eras.filter((era) => era.namingFailover === 'all'),
      { service: serviceId(name) },
    ),
  );

export function planSwitch(naming: NamingFolder, eras: readonly Era[], on: boolean, fill?: InstanceSource): Plan {
  const paths = eras.flatMap((era) => switchPaths(naming.folder, era));
  const subject = naming.namespace;
  if (!on) {
    // A missing switch is off already, and a needless file beside the folder would harm newer clients.
    const writes = switchWrites(
      naming.switches.map(({ path }) => path),
      false,
    );
    return { action: 'switch-off', subject, writes, effects: [{ code: 'switch-off' }], warnings: [] };
  }

  const uncovered = [...naming.services.values()]
    .filter((service) => !failoverDataOf(service))
    .map((service) => ({ name: service.name, instances: fill?.(service) ?? [] }));
  const filled = uncovered.flatMap(({ name, instances }) =>
    instances.length > 0 ? dataWrite(naming, name, instances) : [],
  );
  const emptied = uncovered.flatMap(({ name, instances }) => (instances.length === 0 ? name : []));
  const isGarbled = JSON.stringify(uncovered).includes('\uFFFD');
  const where = (test: (era: Era) => boolean): Era[] => eras.filter(test);
  return {
    action: 'switch-on',
    subject,
    writes: [...tidying(naming), ...filled, ...switchWrites(paths, true)],
    effects: [
      ...forEras(
        'switch-all',
        where((era) => era.namingFailover === 'all'),
      ),
      ...forEras(
        'switch-per-service',
        where((era) => era.namingFailover === 'per-service'),
      ),
      ...forEras(
        'switch-turns-off',
        where((era) => era.switchTurnsItselfOff),
      ),
      ...forEras(
        'switch-beside',
        where((era) => era.switchPlace !== 'inside'),
      ),
    ],
    warnings: [...emptiedWarnings(eras, emptied), ...(isGarbled ? [{ code: 'garbled' } as const] : [])],
  };
}

export function planInstances(naming: NamingFolder, name: ServiceName, instances: readonly NamingInstance[]): Plan {
  if (instances.length === 0) {
    const message = 'SDKs skip failover data without instances. Add one, or remove the file.';
    throw new ConfdeskError('invalid', message, { field: 'instances' });
  }
  for (const [field, text] of [
    ['group', name.group],
    ['service', name.service],
  ]) {
    if (!text?.trim() || text.includes('@@'))
      throw new ConfdeskError('invalid', `The ${field} is blank or holds @@.`, { field });
  }
  const { writes, effects } = reloading(naming);
  return {
    action: 'set-instances',
    subject: name.service,
    writes: [...tidying(naming), dataWrite(naming, name, instances), ...writes],
    effects,
    warnings: [],
  };
}

/** What must go with the removal of these files, where they are failover data under a switch that is on. */
export function namingRemoval(
  inventory: Inventory,
  removed: readonly SdkFile[],
): Pick<Plan, 'writes' | 'effects' | 'warnings'> {
  const gone = new Set(removed);
  const parts = [...inventory.namingFolders.values()].flatMap((naming) => {
    const data = naming.files.filter(({ kind }) => kind === 'naming-failover');
    if (
      naming.erasOn.length === 0 ||
      naming.switches.some((file) => gone.has(file)) ||
      !data.some((file) => gone.has(file))
    )
      return [];
    const isKept = (file: SdkFile): boolean => !gone.has(file) && Boolean(file.instanceCount);
    if (!data.some(isKept)) return { writes: [], effects: [], warnings: [{ code: 'data-lingers' } as const] };
    const emptied = [...naming.services.values()].filter(
      ({ failover }) => failover.some((file) => gone.has(file)) && !failover.some(isKept),
    );
    return {
      ...reloading(naming),
      warnings: emptiedWarnings(
        naming.erasOn,
        emptied.map(({ name }) => name),
      ),
    };
  });
  return {
    writes: parts.flatMap(({ writes }) => writes),
    effects: parts.flatMap(({ effects }) => effects),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}
