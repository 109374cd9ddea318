import { describeEras, type SdkName } from '../../client/layouts/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { Reason } from '../../model/messages/file-reasons.ts';
import type { Inventory } from './inventory.ts';
import { configKeyOf, type SdkFile } from './model.ts';
import { overriddenEras } from './problems.ts';

/** A file that makes apps ignore their server right now. */
export interface Override {
  readonly kind: 'failover' | 'switch';
  readonly path: string;
  readonly sdk: SdkName;
  /** Such as `Java 2.5.0+`. */
  readonly readers: string;
  readonly namespace: string;
  /** Absent for a naming switch. */
  readonly key?: ConfigKey;
  readonly modifiedAt: number;
  readonly reason: Reason;
}

/** Where the disk ignores case, a snapshot shows how the app spells the name. */
function keyAsAsked(inventory: Inventory, file: SdkFile): ConfigKey | undefined {
  const key = configKeyOf(file);
  const place = inventory.placeOf(file);
  const snapshot =
    key && inventory.filesOf(key).find((each) => each.kind === 'snapshot' && inventory.placeOf(each) === place);
  return snapshot ? configKeyOf(snapshot) : key;
}

export function configOverrides(inventory: Inventory, files: readonly SdkFile[]): Override[] {
  return files.flatMap((file): Override[] => {
    const eras = overriddenEras(inventory, file);
    const key = eras.length > 0 && keyAsAsked(inventory, file);
    if (!key) return [];
    const { path, sdk, modifiedAt } = file;
    const reason = { code: 'failover-wins', values: { path } } as const;
    return [
      { kind: 'failover', path, sdk, readers: describeEras(eras), namespace: key.namespace, key, modifiedAt, reason },
    ];
  });
}

export function overridesOf(inventory: Inventory): Override[] {
  const switches = [...inventory.namingFolders.values()].flatMap((naming): Override[] => {
    const { erasOn, namespace } = naming;
    const file = erasOn[0] && naming.switchOn(erasOn[0]);
    if (!file) return [];
    const { path, sdk, modifiedAt } = file;
    const readers = describeEras(erasOn);
    return [
      {
        kind: 'switch',
        path,
        sdk,
        readers,
        namespace,
        modifiedAt,
        reason: { code: 'switch-on', values: { path, readers } },
      },
    ];
  });
  return [
    ...configOverrides(
      inventory,
      inventory.files.filter(({ kind }) => kind === 'failover'),
    ),
    ...switches,
  ];
}
