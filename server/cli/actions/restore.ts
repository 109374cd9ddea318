import type { RestorePreview } from '../../core/configs/backups.ts';
import { listDataFolderBackups, recoverDataFolder } from '../../data-folder.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { askYesOrNo, canAsk } from '../ask.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { findRunningServer, notRunning, type ServerConnection } from '../running-server.ts';
import { columns } from '../terminal-text.ts';

const outcomeWords = { changed: 'change back', created: 'bring back', deleted: 'delete' };

export type RestoreFlags = OutputFlags & { dataDir: string; list?: boolean; yes?: boolean; undo?: string };

export async function listBackups(flags: RestoreFlags): Promise<void> {
  report(flags, await listDataFolderBackups(flags.dataDir), (backups) =>
    backups.length === 0 ? `${flags.dataDir} has no backups yet.` : backups.map(({ name }) => name).join('\n'),
  );
}

export async function restore(name: string | undefined, flags: RestoreFlags): Promise<void> {
  const server = await findRunningServer(flags.dataDir);
  if (server) return restoreRunning(server, name, flags);
  report(flags, await recoverDataFolder(flags.dataDir, name), ({ backup, replayed, setAside }) => {
    const later = replayed === 0 ? '' : ` and ${replayed} later ${replayed === 1 ? 'change' : 'changes'}`;
    return `Restored ${backup.name}${later}. The replaced files are in ${setAside}.`;
  });
}

async function restoreRunning({ api }: ServerConnection, name: string | undefined, flags: RestoreFlags): Promise<void> {
  // On a stopped server no name means "repair, losing nothing", which must not turn into going back in time.
  if (name === undefined) {
    throw new ConfdeskError(
      'invalid',
      inEnglish('Confdesk is running, so name the backup to go back to (see restore --list).'),
    );
  }
  const preview = await api.backups.preview.query({ name });
  if (!flags.yes && canAsk() && preview.configs.length + preview.namespaces.length > 0) {
    process.stderr.write(`${describePreview(preview)}\n`);
    if (!(await askYesOrNo(`Restore ${name}?`))) {
      note('Nothing was restored.');
      return;
    }
  }
  const { undo, backupBefore } = await api.backups.restore.mutate({ id: preview.id });
  const { counts, configs } = preview;
  report(flags, { ...counts, configs, undo, undoWith: backupBefore }, ({ created, changed, deleted, unchanged }) =>
    [
      `Restored ${name}: ${changed} changed, ${created} brought back, ${deleted} deleted, ${unchanged} unchanged.`,
      `To undo this, run confdesk restore --undo ${undo}`,
      `After a restart, to go back to the state before it, restore ${backupBefore}.`,
    ].join('\n'),
  );
}

function describePreview({ configs, namespaces }: RestorePreview): string {
  return columns([
    ['ACTION', 'DATA ID', 'GROUP', 'NAMESPACE'],
    ...namespaces.map((id) => [outcomeWords.created, '', '', id]),
    ...configs.map(({ outcome, dataId, group, namespace }) => [outcomeWords[outcome], dataId, group, namespace]),
  ]);
}

export async function undoRestore(undo: string, flags: RestoreFlags): Promise<void> {
  const server = await findRunningServer(flags.dataDir);
  if (!server) throw notRunning(flags.dataDir);
  await server.api.configs.undo.mutate({ undo });
  report(flags, { undone: true }, () => 'Undid the restore.');
}
