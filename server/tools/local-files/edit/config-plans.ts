import { basename } from 'node:path';
import { describeEras, pathsIn, type Era } from '../../../client/layouts/index.ts';
import { checkText } from '../../../core/configs/validation.ts';
import { fileOf, stateOf } from '../../../core/plans/file-medium.ts';
import type { ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import type { Reason } from '../../../model/messages/file-reasons.ts';
import { say } from '../../../model/messages/message.ts';
import type { Inventory } from '../inventory.ts';
import { disabledSuffix, type SdkFile } from '../model.ts';
import { failoverReaders, type Place } from '../places.ts';
import { forEras, overriddenEras } from '../problems.ts';
import { obeys } from '../verdict.ts';
import { namingRemoval } from './naming-plans.ts';
import type { Proposal, Write } from './plan.ts';

function listenerEffects(eras: readonly Era[], removed: boolean): Reason[] {
  return [...new Set(eras.map(({ listener }) => listener))].flatMap((listener) => {
    const alike = eras.filter((era) => era.listener === listener);
    if (removed && listener === 'while-in-sync') return forEras('listener-resyncs', alike);
    return forEras(removed && listener === 'on-server-change' ? 'listener-never' : `listener-${listener}`, alike);
  });
}

function overrideEffects(eras: readonly Era[], path: string, size: number): Pick<Proposal, 'effects' | 'warnings'> {
  const obeying = eras.filter((era) => obeys(era, { path, size }));
  if (eras.length === 0) return { effects: [], warnings: [{ code: 'wrong-namespace' }] };
  if (obeying.length === 0) return { effects: [], warnings: forEras('read-ignores-empty', eras) };
  return {
    effects: [{ code: 'read-sees' }, ...listenerEffects(obeying, false)],
    warnings: size === 0 ? [{ code: 'empty-overrides' }] : [],
  };
}

function removalEffects(inventory: Inventory, files: readonly SdkFile[]): Reason[] {
  const eras = [...new Set(files.flatMap((file) => overriddenEras(inventory, file)))];
  if (eras.length === 0) return [];
  const sdks = [...new Set(eras.map(({ sdk }) => sdk))];
  return [
    { code: 'read-returns' },
    ...sdks.flatMap((sdk) =>
      listenerEffects(
        eras.filter((era) => era.sdk === sdk),
        true,
      ),
    ),
  ];
}

/** `dataKey` goes with ciphertext. Without one, the key of an earlier override is removed. */
export function planFailover(
  inventory: Inventory,
  place: Place,
  key: ConfigKey,
  content: string,
  dataKey = '',
): Proposal {
  checkText(content);
  const eras = failoverReaders(place);
  const era = eras.at(-1);
  const paths = era && pathsIn(place.cache.folder, era, place.env, { ...key, namespace: place.tenant });
  if (!paths?.failover) throw new ConfdeskError('invalid', say('files.no-failover-reader', { folder: place.folder }));

  const writes: Write[] = [{ target: paths.failover, wanted: fileOf(content) }];
  // The key first, so that no app reads ciphertext without it.
  if (paths.keyFailover) writes.unshift({ target: paths.keyFailover, wanted: dataKey ? fileOf(dataKey) : undefined });
  const { effects, warnings } = overrideEffects(eras, paths.failover, Buffer.byteLength(content));
  const others = new Set(
    inventory.filesOf(key).flatMap((file) => (file.kind === 'snapshot' ? inventory.placeOf(file) : [])),
  );
  const unaffected = [...others]
    .filter(({ id }) => id !== place.id)
    .map(({ eras: theirs, folder }): Reason => ({
      code: 'other-place',
      values: { readers: describeEras(theirs), folder },
    }));
  const ifNamed = [...new Set([place, ...others])].flatMap(({ erasIfNamed, folder, id }) =>
    forEras(
      'named-public',
      erasIfNamed.filter((each) => id === place.id || eras.includes(each)),
    ).map(({ code, values }): Reason => ({ code, values: { ...values, folder } })),
  );
  const bom: Reason[] = content.startsWith('\uFEFF') ? [{ code: 'bom' }] : [];
  return {
    action: 'set-failover',
    subject: key.dataId,
    writes,
    effects: [...effects, ...ifNamed],
    warnings: [...warnings, ...bom, ...unaffected],
  };
}

function configOf(file: SdkFile): { dataId: string } {
  if (file.kind === 'failover' && file.config) return file.config;
  throw new ConfdeskError('invalid', say('files.not-failover-file', { path: file.path }), { path: file.path });
}

export function planEdit(inventory: Inventory, file: SdkFile, content: string): Proposal {
  checkText(content);
  const { path, disabled } = file;
  const eras = failoverReaders(inventory.placeOf(file));
  const outcome = disabled ? { effects: [], warnings: [] } : overrideEffects(eras, path, Buffer.byteLength(content));
  return {
    action: 'set-failover',
    subject: configOf(file).dataId,
    writes: [{ target: path, wanted: fileOf(content) }],
    ...outcome,
  };
}

/** Disables an active failover file, or enables a disabled one. */
export function planToggle(inventory: Inventory, file: SdkFile): Proposal {
  const subject = configOf(file).dataId;
  const path = file.disabled ? file.path.slice(0, -disabledSuffix.length) : file.path + disabledSuffix;
  const writes = [
    { target: path, wanted: stateOf(file.path) },
    { target: file.path, wanted: undefined },
  ];
  if (!file.disabled)
    return { action: 'disable', subject, writes, effects: removalEffects(inventory, [file]), warnings: [] };
  return {
    action: 'enable',
    subject,
    writes,
    ...overrideEffects(failoverReaders(inventory.placeOf(file)), path, file.size),
  };
}

/** Files of any kind, each with its data key. */
export function planRemoval(inventory: Inventory, files: readonly SdkFile[]): Proposal {
  const withKey = (file: SdkFile): SdkFile[] => {
    const dataKey = file.disabled ? undefined : inventory.dataKeyOf(file);
    return dataKey ? [file, dataKey] : [file];
  };
  const naming = namingRemoval(inventory, files);
  const snapshots = files.filter(({ kind, config }) => kind === 'snapshot' && config);
  const subjects = new Set(files.map((file) => file.config?.dataId ?? file.service?.service ?? basename(file.path)));
  return {
    action: snapshots.length > 0 && snapshots.length === files.length ? 'clear-snapshots' : 'remove',
    subject: subjects.size === 1 ? [...subjects].join() : '',
    writes: [...files.flatMap(withKey).map(({ path }) => ({ target: path, wanted: undefined })), ...naming.writes],
    effects: [...removalEffects(inventory, files), ...naming.effects],
    warnings: [...(snapshots.length > 0 ? [{ code: 'snapshots-gone' } as const] : []), ...naming.warnings],
  };
}

/** Every active failover file of this config, or those that `fits` picks. */
export function planClear(inventory: Inventory, key: ConfigKey, fits: (place: Place) => boolean): Proposal {
  const files = inventory
    .filesOf(key)
    .filter((file) => file.kind === 'failover' && !file.disabled && fits(inventory.placeOf(file)));
  return { ...planRemoval(inventory, files), subject: key.dataId };
}
