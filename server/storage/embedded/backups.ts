import { join } from 'node:path';
import { ConfdeskError, systemCode } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { replaceFile, temporarySuffix, type Disk } from './disk.ts';

const backupFolderName = 'backups';

const keptNewest = 3;
const keptDays = 7;
/** The time, the sequence number and the mark of a person's backup. Those of 0.2.0 have only the time. */
const namePattern = /^confdesk-(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d\.\d{3})Z(?:-(\d+))?(-manual)?\.sqlite$/;

export interface Backup {
  readonly name: string;
  readonly path: string;
  readonly takenAt: number;
  /** Rises with each backup of a folder, whatever the clock does. It is 0 for those of 0.2.0. */
  readonly sequence: number;
  /** A person asked for it, so it stays until they remove it. */
  readonly manual: boolean;
}

/** Only a routine backup makes older ones go, so a restore never costs the backup that it restores. */
export type BackupReason = 'routine' | 'manual' | 'before-restore';

function backupNamed(folder: string, name: string): Backup {
  const [, day, hour, minute, second, sequence = 0, manual] = namePattern.exec(name) ?? [];
  const takenAt = Date.parse(`${day}T${hour}:${minute}:${second}Z`);
  return { name, path: join(folder, name), takenAt, sequence: Number(sequence), manual: manual !== undefined };
}

/** Newest first. */
export async function listBackups(disk: Disk, dataDir: string): Promise<Backup[]> {
  const folder = join(dataDir, backupFolderName);
  const names = await disk.list(folder).catch((error: unknown) => {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  });
  return names
    .filter((name) => namePattern.test(name))
    .map((name) => backupNamed(folder, name))
    .sort((a, b) => b.sequence - a.sequence || b.takenAt - a.takenAt);
}

/** The newest if no name is given. */
export function findBackup(backups: readonly Backup[], name: string | undefined): Backup {
  const backup = backups.find((candidate) => (name ?? candidate.name) === candidate.name);
  if (backup) return backup;
  throw new ConfdeskError(
    'not-found',
    name === undefined ? say('storage.no-backup-yet') : say('storage.no-such-backup', { name }),
  );
}

/** Stores a copy of a checkpoint. */
export async function addBackup(
  disk: Disk,
  dataDir: string,
  checkpoint: Uint8Array,
  { reason, at }: { reason: BackupReason; at: number },
): Promise<Backup> {
  const folder = join(dataDir, backupFolderName);
  await disk.makeFolder(folder);
  const earlier = await listBackups(disk, dataDir);
  const time = new Date(at).toISOString().replaceAll(':', '-');
  const sequence = (earlier[0]?.sequence ?? 0) + 1;
  const backup = backupNamed(folder, `confdesk-${time}-${sequence}${reason === 'manual' ? '-manual' : ''}.sqlite`);
  await replaceFile(disk, backup.path, checkpoint);

  if (reason === 'routine') for (const { path } of surplusAmong([backup, ...earlier])) await disk.remove(path);
  for (const leftover of await disk.list(folder)) {
    if (leftover.endsWith(`.sqlite${temporarySuffix}`)) await disk.remove(join(folder, leftover));
  }
  return backup;
}

/** Of the automatic backups, all but the newest few and the last one of each recent day of use. */
function surplusAmong(newestFirst: readonly Backup[]): Backup[] {
  const days = new Set<string>();
  return newestFirst
    .filter(({ manual }) => !manual)
    .filter(({ takenAt }, index) => {
      const day = new Date(takenAt).toDateString();
      const lastOfItsDay = !days.has(day) && days.add(day).size <= keptDays;
      return index >= keptNewest && !lastOfItsDay;
    });
}
