/** The database that was chosen in Settings. The file holds its password, so only its owner can read it. */
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { systemCode } from './model/errors.ts';
import { diskFailure, realDisk, replaceFile } from './storage/embedded/disk.ts';

const pathIn = (dataDir: string): string => join(dataDir, 'mysql-url');

export async function readMysqlChoice(dataDir: string | undefined): Promise<string | undefined> {
  if (dataDir === undefined) return undefined;
  try {
    return (await readFile(pathIn(dataDir), 'utf8')).trim();
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    throw diskFailure(dataDir, error);
  }
}

/** As `host:port/database`. */
export async function chosenDatabase(dataDir: string | undefined): Promise<string | null> {
  const url = await readMysqlChoice(dataDir);
  return url === undefined ? null : (await import('./storage/mysql/address.ts')).parseDatabaseUrl(url).label;
}

/** `undefined` chooses the embedded store. */
export async function saveMysqlChoice(dataDir: string, url: string | undefined): Promise<void> {
  try {
    if (url === undefined) await rm(pathIn(dataDir), { force: true });
    else await replaceFile(realDisk, pathIn(dataDir), Buffer.from(url));
  } catch (error) {
    throw diskFailure(dataDir, error);
  }
}
