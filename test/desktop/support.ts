import { findElectron } from '../../server/cli/electron-binary.ts';
import { readRunningServer } from '../../server/data-folder.ts';
import { expect } from 'vitest';
import { projectRoot } from '../cli/support.ts';

export function requireElectron() {
  const executable = findElectron(projectRoot);
  if (!executable) throw new Error('These tests launch Electron. Download it with `npm run fetch-electron` first.');
  return executable;
}

export const { ELECTRON_RUN_AS_NODE: _plainNode, ...desktopEnv } = process.env as Record<string, string>;

export async function addressOfServerIn(dataDir: string) {
  await expect.poll(() => readRunningServer(dataDir), { timeout: 60_000 }).toBeDefined();
  return `127.0.0.1:${(await readRunningServer(dataDir))!.port}`;
}
