/**
 * One process per data folder. The lock is a listening socket, which the system closes however its owner
 * ends, so a killed process never blocks the next start and a reused process id cannot fool it.
 */
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { ConfdeskError, systemCode } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

export interface Lock {
  /** False once the lock's socket has been deleted, after which another process can take the folder. */
  isInPlace(): boolean;
  release(): Promise<void>;
}

/** macOS allows 104 bytes in a socket's path, and the lock's own name takes some. */
const maxFolderBytes = 80;

export async function lockFolder(folder: string): Promise<Lock> {
  const real = await realpath(folder);
  const lock = await (process.platform === 'win32' ? lockByPipe(real) : lockBySocketFile(real));
  if (lock) return lock;
  throw new ConfdeskError('folder-in-use', say('storage.folder-in-use', { folder }), { folder });
}

/** Whether a running process holds the folder. */
export async function isFolderLocked(folder: string): Promise<boolean> {
  const real = await realpath(folder);
  if (process.platform === 'win32') return isHeld(pipeFor(real));
  return withShortPath(real, async (short) => {
    const held = await Promise.all((await lockNames(real)).map((name) => isHeld(join(short, name))));
    return held.includes(true);
  });
}

function pipeFor(folder: string): string {
  return `\\\\.\\pipe\\confdesk-${hash('sha256', folder.toLowerCase())}`;
}

async function lockByPipe(folder: string): Promise<Lock | undefined> {
  try {
    return { isInPlace: () => true, release: await listenAt(pipeFor(folder)) };
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/** Each process listens under a name of its own before it looks for others, so two can never both win. */
function lockBySocketFile(folder: string): Promise<Lock | undefined> {
  const name = `lock-${randomBytes(6).toString('hex')}`;
  return withShortPath(folder, async (short) => {
    const stopListening = await listenAt(join(short, name));
    const socket = join(folder, name);
    const release = (): Promise<void> => stopListening().then(() => rm(socket, { force: true }));
    for (const other of await lockNames(folder)) {
      if (other === name) continue;
      if (await isHeld(join(short, other))) {
        await release();
        return undefined;
      }
      await rm(join(folder, other), { force: true });
    }
    return { isInPlace: () => existsSync(socket), release };
  });
}

async function lockNames(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => /^lock-[0-9a-f]{12}$/.test(name));
}

async function withShortPath<Result>(folder: string, use: (short: string) => Promise<Result>): Promise<Result> {
  if (Buffer.byteLength(folder) <= maxFolderBytes) return use(folder);
  const link = `/tmp/confdesk-${randomBytes(6).toString('hex')}`;
  await symlink(folder, link);
  try {
    return await use(link);
  } finally {
    await rm(link);
  }
}

async function listenAt(path: string): Promise<() => Promise<void>> {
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
