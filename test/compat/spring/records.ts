import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFiles } from '../../support/files.ts';

const folder = process.env.CONFDESK_SPRING_RECORDS;

/**
 * What a real app did. With CONFDESK_SPRING_RECORDS it is kept in that folder, so that a changed Explain can be compared
 * without starting the app again. The server's address differs from run to run, so a record has a marker in its place.
 */
export async function recorded(app: unknown, address: string, observe: () => Promise<object>): Promise<any> {
  if (!folder) return observe();
  const name = `${hash('md5', JSON.stringify(app))}.json`;
  if (!existsSync(join(folder, name)))
    await writeFiles(folder, { [name]: JSON.stringify(await observe()).replaceAll(address, '<server>') });
  return JSON.parse((await readFile(join(folder, name), 'utf8')).replaceAll('<server>', address));
}
