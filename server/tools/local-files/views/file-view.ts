import { describeEras, erasOf, type SdkName } from '../../../client/layouts/index.ts';
import { namespaceOf } from '../../../model/config-key.ts';
import type { Reason } from '../../../model/messages/file-reasons.ts';
import type { Inventory } from '../inventory.ts';
import type { FileKind, SdkFile } from '../model.ts';
import { problemsOf, type ServerValues } from '../problems.ts';

/** A file as the console and `confdesk files --json` show it. What does not apply is null. */
export interface FileView {
  readonly path: string;
  readonly sdk: SdkName;
  readonly kind: FileKind;
  readonly namespace: string;
  readonly group: string | null;
  readonly dataId: string | null;
  readonly md5: string | null;
  readonly service: string | null;
  /** The versions that use this path, such as `Java 2.5.0+`. */
  readonly readers: string;
  readonly serverAddr: string | null;
  readonly size: number;
  readonly modifiedAt: number;
  readonly disabled: boolean;
  /** The path of the data key of an encrypted config. */
  readonly dataKey: string | null;
  readonly instances: number | null;
  /** For a switch: whether it turns failover on. */
  readonly on: boolean | null;
  readonly problems: readonly Reason[];
}

export function viewOf(inventory: Inventory, file: SdkFile, server?: ServerValues): FileView {
  const { path, sdk, kind, config, service, size, modifiedAt } = file;
  const place = config && inventory.placeOf(file);
  const naming = inventory.namingFolders.get(file.namingFolder ?? '');
  const switchReaders = kind === 'switch' ? naming?.readersOf(file) : undefined;
  const eras = [place?.eras, switchReaders, naming?.eras].find((some) => some?.length) ?? erasOf(sdk);
  const dataKey = inventory.dataKeyOf(file);
  return {
    path,
    sdk,
    kind,
    namespace: namespaceOf(file.tenant),
    group: (config ?? service)?.group ?? null,
    dataId: config?.dataId ?? null,
    md5: file.md5 ?? null,
    service: service?.service ?? null,
    readers: describeEras(eras),
    serverAddr: place?.serverAddr ?? null,
    size,
    modifiedAt,
    disabled: file.disabled ?? false,
    dataKey: dataKey?.size ? dataKey.path : null,
    instances: file.instanceCount ?? null,
    on: kind === 'switch' ? (switchReaders?.some((era) => naming?.switchOn(era)) ?? false) : null,
    problems: problemsOf(inventory, file, server),
  };
}
