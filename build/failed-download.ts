/** A failed download of Electron is remembered with its settings, so that only a start with other settings retries. */
import { hash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { electronFolder } from '../server/cli/electron-binary.ts';

const downloadSetting = /^((npm_config_)?electron_(mirror|custom_\w+)|(https?|no)_proxy|node_extra_ca_certs)$/i;

/** Named for a hash, because a proxy's address may hold a password. */
function markFor(packageRoot: string, env: NodeJS.ProcessEnv): string {
  const settings = Object.entries(env).filter(([name]) => downloadSetting.test(name));
  return join(electronFolder(packageRoot), `.download-failed-${hash('sha1', JSON.stringify(settings.sort()))}`);
}

export function rememberFailedDownload(packageRoot: string, env: NodeJS.ProcessEnv): void {
  writeFileSync(markFor(packageRoot, env), '');
}

export function hasDownloadFailed(packageRoot: string, env: NodeJS.ProcessEnv): boolean {
  return existsSync(markFor(packageRoot, env));
}
