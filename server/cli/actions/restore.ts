import { listDataFolderBackups, recoverDataFolder } from '../../data-folder.ts';
import { type OutputFlags, report } from '../output.ts';

export type RestoreFlags = OutputFlags & { dataDir: string; list?: boolean };

export async function listBackups(flags: RestoreFlags): Promise<void> {
  report(flags, await listDataFolderBackups(flags.dataDir), (backups) =>
    backups.length === 0 ? `${flags.dataDir} has no backups yet.` : backups.map(({ name }) => name).join('\n'),
  );
}

export async function restore(name: string | undefined, flags: RestoreFlags): Promise<void> {
  report(flags, await recoverDataFolder(flags.dataDir, name), ({ backup, replayed, setAside }) => {
    const later = replayed === 0 ? '' : ` and ${replayed} later ${replayed === 1 ? 'change' : 'changes'}`;
    return `Restored ${backup.name}${later}. The replaced files are in ${setAside}.`;
  });
}
