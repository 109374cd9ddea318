/** Turns snapshots into configs on this server. */
import { describeEras } from '../../client/layouts/index.ts';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import { checkKey } from '../../core/configs/validation.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { Author } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import { inSlices, mapInSlices } from '../../runtime/slices.ts';
import { scannedFile } from './edit/requests.ts';
import type { Inventory } from './inventory.ts';
import { configKeyOf, type SdkFile } from './model.ts';
import { folderLabel } from './places.ts';
import { readText } from './scan/contents.ts';

export interface Recoverable extends ConfigKey {
  readonly path: string;
  readonly md5: string;
  readonly modifiedAt: number;
  readonly origin: string;
  /** Against this server. `deleted` was deleted here on purpose. */
  readonly status: 'new' | 'same' | 'differs' | 'deleted';
  /** Of the config on this server. */
  readonly fingerprint: string;
  /** Older snapshots of this config that hold something else. */
  readonly rivals: number;
}

export interface RecoveryPreview {
  /** A server's address, or the SDK and its folder where that names none. */
  readonly origins: readonly string[];
  readonly rows: readonly Recoverable[];
  /** Snapshots that are empty, unreadable, damaged or encrypted beyond our reach. */
  readonly unusable: number;
}

export interface RecoveryChoice {
  readonly path: string;
  readonly md5: string;
  readonly fingerprint: string;
}

const emptyMd5 = md5Of('');

function isUsable(file: SdkFile): boolean {
  const key = configKeyOf(file);
  if (!key || file.kind !== 'snapshot' || file.defect || file.encrypted || file.md5 === emptyMd5) return false;
  try {
    checkKey(key);
    return true;
  } catch {
    return false;
  }
}

/** The newest snapshot of each config, of one origin or of all. */
export async function previewRecovery(core: Core, inventory: Inventory, onlyOrigin?: string): Promise<RecoveryPreview> {
  const originOfPlace = new Map(
    [...inventory.places.values()].map((place) => [
      place,
      place.serverAddr ?? [describeEras(place.eras), folderLabel(place)].filter(Boolean).join(' · '),
    ]),
  );
  const originOf = (file: SdkFile): string => originOfPlace.get(inventory.placeOf(file)) ?? '';
  const origins = new Set<string>();
  const rows: Recoverable[] = [];
  let unusable = 0;
  await inSlices(inventory.configs.values(), ({ key, files }) => {
    const snapshots = files.filter(({ kind }) => kind === 'snapshot');
    const usable = snapshots.filter(isUsable);
    unusable += snapshots.length - usable.length;
    for (const file of usable) origins.add(originOf(file));
    const [newest, ...older] = usable
      .filter((file) => (onlyOrigin ?? originOf(file)) === originOf(file))
      .sort((a, b) => b.modifiedAt - a.modifiedAt);
    if (!newest) return;

    const { path, md5 = '', modifiedAt } = newest;
    const config = core.configs.get(key);
    const serverMd5 = config?.formal?.md5 ?? '';
    const missing = config?.revisionCount && config.grays.length === 0 ? 'deleted' : 'new';
    const status = serverMd5 === '' ? missing : serverMd5 === md5 ? 'same' : 'differs';
    const rivals = older.filter((file) => file.md5 !== md5).length;
    const { namespace, group, dataId } = key;
    const fingerprint = core.edits.fingerprint({ ...key, ignoreDraft: true });
    rows.push({
      namespace,
      group,
      dataId,
      path,
      md5,
      modifiedAt,
      origin: originOf(newest),
      status,
      fingerprint,
      rivals,
    });
  });
  return { origins: [...origins].filter(Boolean).sort(), rows, unusable };
}

/** Publishes all of the chosen snapshots or none, and only as they were previewed. */
export async function recover(
  core: Core,
  inventory: Inventory,
  choices: readonly RecoveryChoice[],
  author: Author,
): Promise<{ count: number; undo: string }> {
  const chosen = await mapInSlices(choices, ({ path, md5, fingerprint }) => {
    const file = scannedFile(inventory, path);
    const key = configKeyOf(file);
    if (!key || !isUsable(file)) throw new ConfdeskError('invalid', say('files.unusable-snapshot', { path }), { path });
    const content = readText(file);
    if (md5Of(content) !== md5) throw new ConfdeskError('conflict', say('files.snapshot-changed', { path }), { path });
    const encryptedDataKey = inventory.dataKeyText(file);
    return { publication: { content, encryptedDataKey, ...key }, seen: { ...key, ignoreDraft: true, fingerprint } };
  });
  const seen = chosen.map((each) => each.seen);
  const publishAll = async (editor: ConfigEditor): Promise<{ count: number }> => {
    await inSlices(chosen, ({ publication }) => editor.publish(publication));
    return { count: chosen.length };
  };
  return core.edits.edit(seen, publishAll, { author, seen });
}
