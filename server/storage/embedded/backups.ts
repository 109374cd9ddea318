import { join } from 'node:path';
import { ConfdeskError, systemCode } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { replaceFile, temporarySuffix, type Disk } from './disk.ts';

const backupFolderName = 'backups';

const keptNewest = 3;
const keptDays = 7;
const namePattern = /^confdesk-(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d\.\d{3})Z\.sqlite$/;

export interface Backup {
  readonly name: string;
  readonly path: string;
  readonly takenAt: number;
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
    .map((name) => ({ name, path: join(folder, name), takenAt: Date.parse(name.replace(namePattern, '$1T$2:$3:$4Z')) }))
    .sort((a, b) => b.takenAt - a.takenAt);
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

/** Stores a copy of a checkpoint, and keeps the newest few and the last one of each recent day of use. */
export async function addBackup(disk: Disk, dataDir: string, checkpoint: Uint8Array, now: number): Promise<void> {
  const folder = join(dataDir, backupFolderName);
  await disk.makeFolder(folder);
  const name = `confdesk-${new Date(now).toISOString().replaceAll(':', '-')}.sqlite`;
  await replaceFile(disk, join(folder, name), checkpoint);

  const days = new Set<string>();
  for (const [index, backup] of (await listBackups(disk, dataDir)).entries()) {
    const day = new Date(backup.takenAt).toDateString();
    const lastOfItsDay = !days.has(day) && days.add(day).size <= keptDays;
    if (index >= keptNewest && !lastOfItsDay && backup.name !== name) await disk.remove(backup.path);
  }
  for (const leftover of await disk.list(folder)) {
    if (leftover.endsWith(`.sqlite${temporarySuffix}`)) await disk.remove(join(folder, leftover));
  }
}
