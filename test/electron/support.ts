import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { runDesktop } from '../../electron/desktop.ts';
import { startServer } from '../../server/index.ts';
import { projectRoot, tempFolder } from '../cli/support.ts';
import { fakeElectron } from './fake-electron.ts';

interface Launch {
  args?: string[];
  platform?: NodeJS.Platform;
  locale?: string;
  prepare?: (electron: ReturnType<typeof fakeElectron>) => void;
}

/** The real shell and the real server, on a fake Electron. */
export async function launchDesktop({ args = ['--in-memory'], platform = 'linux', locale, prepare }: Launch = {}) {
  const electron = fakeElectron({ appData: await tempFolder(), locale });
  prepare?.(electron);
  let server!: Awaited<ReturnType<typeof startServer>>;
  const start = vi.fn<typeof startServer>(async (options) => (server = await startServer(options)));
  onTestFinished(() => server?.close());
  const process = new EventEmitter();
  await runDesktop(electron.api, {
    args: ['dist/desktop.js', '--enable-logging', '--port=0', ...args],
    platform,
    process,
    bundleDir: join(projectRoot, 'dist'),
    startServer: start,
  });
  return { ...electron, process, start, server, window: electron.windows[0]! };
}
