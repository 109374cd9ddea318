import type { ErasureRow } from '../../core/configs/erasure.ts';
import { isDataFolder } from '../../data-folder.ts';
import { defaultGroup, defaultNamespace } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { askYesOrNo, canAsk } from '../ask.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { notRunning } from '../running-server.ts';
import { columns } from '../terminal-text.ts';
import { withServer } from '../with-server.ts';

export interface EraseFlags extends OutputFlags {
  dataDir: string;
  group?: string;
  namespace?: string;
  deleted?: boolean;
  all?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export async function eraseHistory(dataId: string | undefined, flags: EraseFlags): Promise<void> {
  const { dataDir, group, namespace, deleted: onlyDeleted } = flags;
  if ((dataId !== undefined) === Boolean(onlyDeleted ?? flags.all)) {
    throw new ConfdeskError('invalid', inEnglish('Give one of a data ID, --deleted and --all.'));
  }
  if (!isDataFolder(dataDir)) throw notRunning(dataDir);
  const selection =
    dataId === undefined
      ? { group, namespace, onlyDeleted }
      : { dataId, group: group ?? defaultGroup, namespace: namespace ?? defaultNamespace };

  await withServer(dataDir, async (api) => {
    const { id, configs } = await api.erasure.preview.query(selection);
    const versions = configs.reduce((sum, row) => sum + row.versions, 0);
    const amount = `${counted(versions, 'version')} of ${counted(configs.length, 'config')}`;
    const applied = versions > 0 && !flags.dryRun && (flags.yes ?? (await confirm(configs, amount)));
    if (applied) await api.erasure.confirm.mutate({ id });
    report(flags, { applied, versions, configs }, () => {
      if (versions === 0) return 'There is no history to erase.';
      if (flags.dryRun) return `${tableOf(configs)}\nThis would erase ${amount}.`;
      return applied ? `Erased ${amount}.` : 'Nothing was erased.';
    });
  });
}

function confirm(configs: readonly ErasureRow[], amount: string): Promise<boolean> {
  if (!canAsk()) {
    throw new ConfdeskError(
      'invalid',
      inEnglish(`This would erase ${amount} for good. Add --yes, or --dry-run to list them.`),
    );
  }
  note(tableOf(configs));
  return askYesOrNo(`Erase ${amount} for good?`);
}

function tableOf(configs: readonly ErasureRow[]): string {
  const rows = configs.map((one) => [
    one.dataId,
    one.group,
    one.namespace,
    `${one.versions}`,
    one.deleted ? 'deleted' : '',
  ]);
  return columns([['DATA ID', 'GROUP', 'NAMESPACE', 'VERSIONS', ''], ...rows]);
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
