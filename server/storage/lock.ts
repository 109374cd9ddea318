/**
 * One process per data folder. The lock is a listening socket, which the system closes however its owner
 * ends, so a killed process never blocks the next start and a reused process id cannot fool it.
 */
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { ConfdeskError, systemCode } from '../errors.ts';

export type Unlock = () => Promise<void>;

/** macOS allows 104 bytes in a socket's path, and the lock's own name takes some. */
const maxFolderBytes = 80;

export async function lockFolder(folder: string): Promise<Unlock> {
  const real = await realpath(folder);
  const unlock = await (process.platform === 'win32' ? lockByPipe(real) : lockBySocketFile(real));
  if (unlock) return unlock;
  const message = `Another Confdesk is using ${folder}. Stop it, or choose another folder with --data-dir.`;
  throw new ConfdeskError('folder-in-use', message, { folder });
}

async function lockByPipe(folder: string): Promise<Unlock | undefined> {
  try {
    return await listenAt(`\\\\.\\pipe\\confdesk-${hash('sha256', folder.toLowerCase())}`);
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/** Each process listens under a name of its own before it looks for others, so two can never both win. */
async function lockBySocketFile(folder: string): Promise<Unlock | undefined> {
  const name = `lock-${randomBytes(6).toString('hex')}`;
  const shortcut = Buffer.byteLength(folder) > maxFolderBytes ? `/tmp/confdesk-${name}` : undefined;
  if (shortcut) await symlink(folder, shortcut);
  try {
    const stopListening = await listenAt(join(shortcut ?? folder, name));
    const unlock = (): Promise<void> => stopListening().then(() => rm(join(folder, name), { force: true }));
    for (const other of await readdir(folder)) {
      if (other === name || !/^lock-[0-9a-f]{12}$/.test(other)) continue;
      if (await isHeld(join(shortcut ?? folder, other))) {
        await unlock();
        return undefined;
      }
      await rm(join(folder, other), { force: true });
    }
    return unlock;
  } finally {
    if (shortcut) await rm(shortcut);
  }
}

async function listenAt(path: string): Promise<Unlock> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), 'listening');
  return async () => {
    await once(server.close(), 'close');
  };
}

async function isHeld(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    // A copied folder may hold a plain file in the socket's place.
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes(systemCode(error) ?? '');
  } finally {
    socket.destroy();
  }
}
