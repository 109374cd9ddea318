import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listBackups, type Backup } from './storage/embedded/backups.ts';
import { databaseName } from './storage/embedded/checkpoint.ts';
import { diskFailure, realDisk, replaceFile } from './storage/embedded/disk.ts';
import { isFolderLocked } from './storage/embedded/lock.ts';
import type { Recovery } from './storage/embedded/recovery.ts';

const fileName = 'server.json';

/** How to reach the server that last ran on a data folder. Only the folder's owner can read it. */
export interface RunningServer {
  readonly port: number;
  readonly consoleUrl: string;
  readonly consoleToken: string;
}

/** Whether a server has ever stored data there. */
export function isDataFolder(dataDir: string): boolean {
  return existsSync(join(dataDir, databaseName));
}

/** `undefined` once the server has stopped, so that its token is not sent to another program on that port. */
export async function readRunningServer(dataDir: string): Promise<RunningServer | undefined> {
  const server = await readLastServer(dataDir);
  return server && (await isFolderLocked(dataDir)) ? server : undefined;
}

async function readLastServer(dataDir: string): Promise<RunningServer | undefined> {
  try {
    const server = JSON.parse(await readFile(join(dataDir, fileName), 'utf8')) as Partial<RunningServer>;
    const { port, consoleUrl, consoleToken } = server;
    return port !== undefined && consoleUrl && consoleToken ? { port, consoleUrl, consoleToken } : undefined;
  } catch {
    // The next start writes it anew.
    return undefined;
  }
}

export async function writeRunningServer(dataDir: string, server: RunningServer): Promise<void> {
  await replaceFile(realDisk, join(dataDir, fileName), Buffer.from(JSON.stringify(server))).catch((error: unknown) => {
    throw diskFailure(dataDir, error);
  });
}

/** The same across restarts, so that open tabs keep working. */
export async function consoleTokenFor(dataDir: string | undefined): Promise<string> {
  const earlier = dataDir === undefined ? undefined : await readLastServer(dataDir);
  return earlier?.consoleToken ?? randomBytes(32).toString('base64url');
}

/** Newest first. */
export function listDataFolderBackups(dataDir: string): Promise<Backup[]> {
  return listBackups(realDisk, dataDir);
}

/** Restores a backup while no server runs. It loads sql.js, which the rest of this file does without. */
export async function recoverDataFolder(dataDir: string, backupName?: string): Promise<Recovery> {
  return (await import('./storage/embedded/recovery.ts')).restoreDataFolder(dataDir, backupName);
}
