import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { findElectron } from '../server/cli/electron-binary.ts';
import { hasDownloadFailed } from './failed-download.ts';

/** Waits only for a quick download. A slow one goes on in its own process, which ends with the terminal or Ctrl+C. */
export async function fetchElectronIfNeeded(packageRoot: string, waitMs: number): Promise<void> {
  if (findElectron(packageRoot) || hasDownloadFailed(packageRoot, process.env)) return;
  const main = join(import.meta.dirname, 'fetch-electron-main.ts');
  const download = spawn(process.execPath, ['--import', import.meta.resolve('tsx'), main, '--root', packageRoot], {
    stdio: ['ignore', 'ignore', 'inherit'],
    // Windows would end it with this process.
    detached: process.platform === 'win32',
    windowsHide: true,
  });
  await once(download, 'exit', { signal: AbortSignal.timeout(waitMs) }).catch(() => {
    download.unref();
    console.error('The download goes on while you work in the browser.');
  });
}
