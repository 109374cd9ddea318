import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { erasOf, namingFailoverPath, switchPaths, type Era, type ServiceName } from '../../../client/layouts/index.ts';
import { fileOf, stateOf, touched } from '../../../core/plans/file-medium.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import type { Reason, ReasonCode } from '../../../model/messages/file-reasons.ts';
import { say } from '../../../model/messages/message.ts';
import { inSlices } from '../../../runtime/slices.ts';
import type { Inventory } from '../inventory.ts';
import { setAsideFolder, type SdkFile } from '../model.ts';
import { formatNamingData, parseNamingData, type NamingInstance } from '../naming-data.ts';
import { hasLiteralName, joinedServiceName, type NamingFolder, type ServiceFiles } from '../naming-folder.ts';
import { forEras } from '../problems.ts';
import { readText } from '../scan/contents.ts';
import type { Proposal, Write } from './plan.ts';

/** Gives instances for a service that has no failover data. */
export type InstanceSource = (service: ServiceFiles) => readonly NamingInstance[];

export const instancesIn = (file: SdkFile | undefined): NamingInstance[] =>
  file?.instanceCount ? (parseNamingData(readText(file))?.instances ?? []) : [];

/** Of two spellings, the one made by hand counts before the SDK's own backup. */
export function failoverDataOf({ failover }: ServiceFiles): SdkFile | undefined {
  const usable = failover.filter(({ instanceCount }) => instanceCount);
  return usable.find(hasLiteralName) ?? usable[0];
}

/**
 * Apps reread a switch only when its time rises, so it is always written, and after the data. The file beside the
 * folder goes first: 2.2.x reads it as soon as the time of the one inside rises.
 */
function switchWrites(paths: readonly string[], on: boolean): Write[] {
  const ordered = [...new Set(paths)].sort((a, b) => a.length - b.length);
  return ordered.map((path) => ({ target: path, wanted: touched(fileOf(on ? '1' : '0')) }));
}

/** Apps load failover data only when they read a switch that is on, so such a switch is written again. */
function reloading(naming: NamingFolder): Pick<Proposal, 'writes' | 'effects'> {
  const writes = switchWrites(
    naming.erasOn.flatMap((era) => switchPaths(naming.folder, era)),
    true,
  );
  return { writes, effects: [{ code: writes.length > 0 ? 'data-reloads' : 'data-waits' }] };
}

const dataWrite = (naming: NamingFolder, name: ServiceName, instances: readonly NamingInstance[]): Write => ({
  target: namingFailoverPath(naming.folder, name),
  wanted: fileOf(formatNamingData(name, instances, naming.eras)),
});

/** Leaves the failover folder so that every version loads all of it. Nothing is deleted, only set aside. */
async function tidying(naming: NamingFolder): Promise<Write[]> {
  const [copies, removals, rewrites]: [Write[], Write[], Write[]] = [[], [], []];
  const misnamed = naming.files.filter((file) => file.kind === 'naming-failover' && !hasLiteralName(file));
  await inSlices(misnamed, ({ path, modifiedAt }) => {
    // SDKs pass over folders.
    if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory() !== false) return;
    copies.push({
      target: join(naming.folder, setAsideFolder, `${modifiedAt}-${basename(path)}`),
      wanted: stateOf(path),
    });
    removals.push({ target: path, wanted: undefined });
  });
  await inSlices(naming.services.values(), (service) => {
    const data = failoverDataOf(service);
    if (data && (data.defect ?? !hasLiteralName(data)))
      rewrites.push(dataWrite(naming, service.name, instancesIn(data)));
  });
  return [...copies, ...removals, ...rewrites];
}

function emptiedWarnings(eras: readonly Era[], names: readonly ServiceName[]): Reason[] {
  const emptying = eras.filter((era) => era.namingFailover === 'all');
  return forEras('service-emptied', emptying).flatMap(({ code, values }) =>
    names.map((name) => ({ code, values: { service: joinedServiceName(name), ...values } })),
  );
}

const switchEffects: [ReasonCode, (era: Era) => boolean][] = [
  ['switch-all', (era) => era.namingFailover === 'all'],
  ['switch-per-service', (era) => era.namingFailover === 'per-service'],
  ['switch-turns-off', (era) => era.switchTurnsItselfOff],
  ['switch-beside', (era) => era.switchPlace !== 'inside'],
];

/** A missing switch is off already, and a needless file beside the folder would harm newer clients. */
export function planSwitchOff({ namespace, switches }: NamingFolder): Proposal {
  const paths = switches.map(({ path }) => path);
  const writes = switchWrites(paths, false);
  return { action: 'switch-off', subject: namespace, writes, effects: [{ code: 'switch-off' }], warnings: [] };
}

export async function planSwitchOn(
  naming: NamingFolder,
  eras: readonly Era[],
  fill?: InstanceSource,
): Promise<Proposal> {
  const filled: Write[] = [];
  const emptied: ServiceName[] = [];
  let garbled: Reason[] = [];
  await inSlices(naming.services.values(), (service) => {
    if (failoverDataOf(service)) return;
    const instances = fill?.(service) ?? [];
    if (instances.length === 0) emptied.push(service.name);
    else filled.push(dataWrite(naming, service.name, instances));
    if (JSON.stringify(instances).includes('\uFFFD')) garbled = [{ code: 'garbled' }];
  });
  const paths = eras.flatMap((era) => switchPaths(naming.folder, era));
  // Apps of several versions overwrite one cache, so one that shows can hide others that obey the same switch files.
  const emptiesServices = (era: Era): boolean => era.namingFailover === 'all';
  const obeysToo = (era: Era): boolean =>
    eras.some(emptiesServices) && switchPaths(naming.folder, era).every((path) => paths.includes(path));
  const obeying = erasOf('java').filter((era) => eras.includes(era) || (emptiesServices(era) && obeysToo(era)));
  return {
    action: 'switch-on',
    subject: naming.namespace,
    writes: [...(await tidying(naming)), ...filled, ...switchWrites(paths, true)],
    effects: switchEffects.flatMap(([code, concerns]) => forEras(code, obeying.filter(concerns))),
    warnings: [...emptiedWarnings(obeying, emptied), ...garbled],
  };
}

export async function planInstances(
  naming: NamingFolder,
  name: ServiceName,
  instances: readonly NamingInstance[],
): Promise<Proposal> {
  if (instances.length === 0) {
    const message = say('files.no-instances');
    throw new ConfdeskError('invalid', message, { field: 'instances' });
  }
  for (const [field, text] of [
    ['group', name.group],
    ['service', name.service],
  ] as const) {
    if (!text.trim() || text.includes('@@')) throw new ConfdeskError('invalid', say(`files.bad-${field}`), { field });
  }
  const { writes, effects } = reloading(naming);
  return {
    action: 'set-instances',
    subject: name.service,
    writes: [...(await tidying(naming)), dataWrite(naming, name, instances), ...writes],
    effects,
    warnings: [],
  };
}

/** What must go with the removal of these files, where they are failover data under a switch that is on. */
export function namingRemoval(
  inventory: Inventory,
  removed: readonly SdkFile[],
): Pick<Proposal, 'writes' | 'effects' | 'warnings'> {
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
