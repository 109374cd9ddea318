/** Electron's own installer has no timeout, shows no progress and ignores HTTPS_PROXY, so it gets the file from us. */
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { downloadArtifact, initializeProxy, type Progress } from '@electron/get';
import { electronFolder } from '../server/cli/electron-binary.ts';

interface FetchOptions {
  readonly packageRoot: string;
  /** The download is given up once nothing has arrived for this long, however long it has run. */
  readonly stallMs: number;
  readonly log: (line: string) => void;
}

const readJson = async (file: string): Promise<unknown> => JSON.parse(await readFile(file, 'utf8'));

export async function fetchElectron({ packageRoot, stallMs, log }: FetchOptions): Promise<void> {
  const folder = electronFolder(packageRoot);
  const { version } = (await readJson(join(folder, 'package.json'))) as { version: string };
  const checksums = (await readJson(join(folder, 'checksums.json'))) as Record<string, string>;
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(new Error(`nothing arrived for ${stallMs / 1000} s`)), stallMs);

  // Whole lines and no bar, because the server shares this terminal.
  let shownTenths = 0;
  const showProgress = ({ transferred, total }: Progress): Promise<void> => {
    watchdog.refresh();
    const megabytes = Math.round(transferred / 1e6);
    const tenths = Math.floor(total ? (10 * transferred) / total : megabytes / 10);
    if (tenths > shownTenths) log(`Electron: ${megabytes} MB${total ? ` (${tenths * 10}%)` : ''}`);
    shownTenths = tenths;
    return Promise.resolve();
  };

  initializeProxy();
  await downloadArtifact({
    version,
    checksums,
    artifactName: 'electron',
    cacheRoot: process.env.electron_config_cache,
    downloadOptions: { quiet: true, signal: stalled.signal, getProgressCallback: showProgress },
  }).finally(() => clearTimeout(watchdog));

  // It finds the file in the cache, except under Rosetta, where it fetches the arm64 build instead.
  const env = { ...process.env, ELECTRON_GET_USE_PROXY: '1' };
  await promisify(execFile)(process.execPath, [join(folder, 'install.js')], { env });
}
