import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A launch with this flag asks the app that has the same data folder to quit. */
export const quitFlag = '--quit';

export const electronFolder = (packageRoot: string): string => join(packageRoot, 'node_modules/electron');

/** Electron's executable, if it has been downloaded. Importing `electron` to ask would start a download. */
export function findElectron(packageRoot: string): string | undefined {
  const pathFile = join(electronFolder(packageRoot), 'path.txt');
  if (!existsSync(pathFile)) return undefined;
  const executable = join(electronFolder(packageRoot), 'dist', readFileSync(pathFile, 'utf8'));
  return existsSync(executable) ? executable : undefined;
}

export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  if (process.platform === 'darwin' || process.platform === 'win32') return !SSH_CONNECTION;
  return Boolean(DISPLAY) || Boolean(WAYLAND_DISPLAY);
}
