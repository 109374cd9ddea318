import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { electronFolder, findElectron } from '../server/cli/electron-binary.ts';

interface FetchOptions {
  packageRoot: string;
  deadlineMs: number;
  log: (line: string) => void;
}

/** Runs Electron's own installer, at most once per installed version, so that no later start waits on the network. */
export async function fetchElectronOnce({ packageRoot, deadlineMs, log }: FetchOptions): Promise<void> {
  const folder = electronFolder(packageRoot);
  const triedMark = join(folder, '.download-tried');
  if (findElectron(packageRoot) || existsSync(triedMark)) return;

  // Marked first, so that an attempt ended by Ctrl+C counts too.
  writeFileSync(triedMark, '');
  log(`Downloading Electron for the desktop window. This is tried once, for up to ${deadlineMs / 1000} seconds.`);
  const installer = spawn(process.execPath, [join(folder, 'install.js')], {
    stdio: 'ignore',
    timeout: deadlineMs,
    killSignal: 'SIGKILL',
  });
  await once(installer, 'exit');
  if (findElectron(packageRoot)) return;
  log(`The download ${installer.killed ? 'took too long' : 'failed'}. If you need a mirror, set ELECTRON_MIRROR.`);
}
