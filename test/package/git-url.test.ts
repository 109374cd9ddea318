import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { tempFolder } from '../cli/support.ts';
import { expectInstalledCommandServes, freshClone, run } from './support.ts';

const gitUrl = async () => `git+${pathToFileURL(await freshClone(await tempFolder())).href}`;

test('installs into a project from a git URL', async () => {
  const app = await tempFolder();
  await writeFile(join(app, 'package.json'), '{}');
  await run(app, 'npm', 'install', await gitUrl());
  await expectInstalledCommandServes(join(app, 'node_modules/.bin/confdesk'));
});

test('installs globally from a git URL, where npm gives `prepare` no dev dependencies', async () => {
  const prefix = await tempFolder();
  await run(prefix, 'npm', 'install', '--global', '--prefix', prefix, await gitUrl());
  await expectInstalledCommandServes(join(prefix, 'bin/confdesk'));
});
