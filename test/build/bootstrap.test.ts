import { cp, mkdir, symlink, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { launch, projectRoot, tempFolder } from '../cli/support.ts';

/** Runs the bootstrap in a project that needs lib 2.0.0, with an npm that only says how it was called. */
async function bootstrap({ installed = '', finished = true, linked = false, nodeFlags = '', npmStatus = 0 }) {
  const root = await tempFolder();
  await cp(join(projectRoot, 'build/bootstrap.js'), join(root, 'build/bootstrap.js'));
  const manifest = { type: 'module', engines: { node: '^20.19.0 || >=22.12.0' }, devDependencies: { lib: '2.0.0' } };
  await writeFile(join(root, 'package.json'), JSON.stringify(manifest));
  await writeFile(join(root, 'npm'), `#!/bin/sh\necho "npm $1"; exit ${npmStatus}`, { mode: 0o755 });
  if (linked) await symlink(await tempFolder(), join(root, 'node_modules'));
  if (installed) {
    await mkdir(join(root, 'node_modules/lib'), { recursive: true });
    await writeFile(join(root, 'node_modules/lib/package.json'), JSON.stringify({ version: installed }));
    if (finished) await writeFile(join(root, 'node_modules/.package-lock.json'), '{}');
  }
  const env = { PATH: root + delimiter + process.env.PATH, NODE_OPTIONS: nodeFlags };
  return launch(process.execPath, [join(root, 'build/bootstrap.js')], { env }).ended;
}

// The stand-in for npm is a shell script.
describe.skipIf(process.platform === 'win32')('the bootstrap', () => {
  test.each([
    [{}, true],
    [{ installed: '1.0.0' }, true],
    [{ installed: '2.0.0', finished: false }, true],
    [{ installed: '2.0.0' }, false],
    [{ installed: '1.0.0', linked: true }, false],
  ])('given %j installs: %s', async (setup, installs) => {
    const { code, stderr } = await bootstrap(setup);
    expect([code, stderr.includes('npm ci')]).toEqual([0, installs]);
  });

  test.each([
    [{ npmStatus: 1 }, 'could not be installed'],
    // As Node 21 and 22.0 to 22.11 are by default.
    [{ nodeFlags: '--no-experimental-require-module' }, 'needs Node ^20.19.0 || >=22.12.0'],
  ])('given %j stops and says why', async (setup, words) => {
    expect(await bootstrap(setup)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  });
});
