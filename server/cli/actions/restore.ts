import { listDataFolderBackups, recoverDataFolder } from '../../data-folder.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { report, type OutputFlags } from '../output.ts';
import { findRunningServer, type ServerConnection } from '../running-server.ts';

export type RestoreFlags = OutputFlags & { dataDir: string; list?: boolean };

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
  report(flags, await api.backups.restore.mutate({ name }), ({ created, changed, deleted, unchanged, undoWith }) =>
    [
      `Restored ${name}: ${changed} changed, ${created} brought back, ${deleted} deleted, ${unchanged} unchanged.`,
      `To undo this, restore ${undoWith ?? 'the newest backup'}.`,
    ].join('\n'),
  );
}
