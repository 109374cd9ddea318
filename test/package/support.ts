import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { createConsoleClient } from '../../server/console/client.ts';
import { readRunningServer } from '../../server/data-folder.ts';
import {
  expectServesConfigs,
  expectServesConsole,
  launch,
  projectRoot,
  tempFolder,
  whenReady,
} from '../cli/support.ts';

/** A user's shell: without the tools and settings that `npm run` and the test runner have added for this checkout. */
export const userEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache)$)|NODE_(ENV|PATH)$)/.test(name)),
  ),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

export async function run(cwd: string, program: string, ...args: string[]) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env: userEnv })).stdout;
  } catch (error: any) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** A repository of the working tree as it is now, with nothing installed or built. */
export async function freshClone(folder: string) {
  const files = await run(projectRoot, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((file) => file && existsSync(join(projectRoot, file)))) {
    await cp(join(projectRoot, file), join(folder, file));
  }
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  await run(folder, 'git', 'init', '--quiet');
  await run(folder, 'git', 'add', '.');
  await run(folder, 'git', ...settings, 'commit', '--quiet', '--message', 'Snapshot');
  return folder;
}

export async function expectInstalledCommandServes(command: string) {
  const folder = await tempFolder();
  const args = ['serve', '--data-dir', folder, '--port', '0'];
  const server = await whenReady(launch(command, args, { cwd: folder, env: userEnv }));
  await expectServesConfigs(server.address);
  await expectServesConsole(server.consoleLink);
  const { consoleUrl, consoleToken } = (await readRunningServer(folder))!;
  expect(await createConsoleClient(consoleUrl, consoleToken).system.createLink.mutate()).toContain(consoleUrl);
  expect(await server.stop()).toMatchObject({ code: 0, stderr: '' });
}
