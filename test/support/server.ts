import { createHash } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import type { CoreLimits } from '../../server/core/index.ts';
import { startServer, type ServerOptions } from '../../server/index.ts';
import { freeNacosPort } from '../compat/support/ports.ts';
import { writeFiles, type Files } from './files.ts';

export const md5 = (text: string) => createHash('md5').update(text).digest('hex');
export const author = { via: 'test' };
export const keyNamed = (dataId: string, namespace = 'public', group = 'DEFAULT_GROUP') => ({
  namespace,
  group,
  dataId,
});

/** Waits for an assertion to hold, with room for a busy machine. */
export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/**
 * For one test, timeouts run only while `eventually` waits, 10 ms for each look. However long the machine stands
 * still, no reminder or retry then comes between two steps.
 */
export function steadyTimeouts() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

export async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'confdesk-test-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export const folderOf = async (files: Files) => writeFiles(await temporaryFolder(), files);

/** For a server that stops and comes back. A port that the system picked may go to another test meanwhile. */
export const lastingPorts = async () => ({ port: await freeNacosPort(), consolePort: 0 });

/** A server for one test, which fails if the server logs anything. */
export async function testServer(options: ServerOptions = {}, limits?: CoreLimits) {
  const logged: string[] = [];
  const log = (line: string) => void logged.push(line);
  const server = await startServer({ sdkHome: await temporaryFolder(), log, ...options }, limits);
  onTestFinished(async () => {
    await server.close();
    expect(logged).toEqual([]);
  });
  return server;
}
