import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  expectServesConfigs,
  expectServesConsole,
  launch,
  newFolder,
  projectRoot,
  removeFolder,
  tempFolder,
  whenReady,
} from '../cli/support.ts';
import { expectInstalledCommandServes, freshClone, run, userEnv } from './support.ts';

let folder: string;
let clone: string;
beforeAll(async () => {
  folder = await newFolder();
  clone = await freshClone(join(folder, 'my clone'));
});
afterAll(() => removeFolder(folder));

test('`npm start` installs, builds and serves, and the second time does nothing but serve', async () => {
  let downloads = 0;
  const mirror = createServer((_request, response) => (downloads++, response.writeHead(404).end()));
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void mirror.close());

  const desk = await tempFolder();
  for (const opener of ['xdg-open', 'open']) await writeFile(join(desk, opener), '#!/bin/sh\n', { mode: 0o755 });
  const env = {
    ...userEnv,
    PATH: desk + delimiter + userEnv.PATH,
    DISPLAY: 'none',
    ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
    electron_config_cache: desk,
  };
  async function startAndStop() {
    const args = ['start', '--', '--data-dir', join(desk, 'data'), '--port', '0'];
    const server = await whenReady(launch('npm', args, { cwd: clone, env, detached: true }));
    await expectServesConfigs(server.address);
    await expectServesConsole(server.consoleLink);
    return (await server.stop('SIGINT')).stderr;
  }

  expect(await startAndStop()).toMatch(
    /Installing.*Building.*Downloading.*could not be downloaded.*opens in the browser/s,
  );
  expect(downloads).toBe(1);
  expect(await startAndStop()).not.toMatch(/Installing|Building|Downloading/);
  expect(downloads).toBe(1);
  expect(await run(clone, 'git', 'status', '--porcelain')).toBe('');
});

describe('installed from `npm pack`', () => {
  let app: string;
  beforeAll(async () => {
    await mkdir((app = join(folder, 'app')));
    await run(clone, 'npm', 'pack', '--pack-destination', app);
    const [tarball] = await readdir(app);
    await writeFile(join(app, 'package.json'), '{ "type": "module" }');
    await run(app, 'npm', 'install', `./${tarball}`);
  });

  test('the command serves, and brings no other package', async () => {
    await expectInstalledCommandServes(join(app, 'node_modules/.bin/confdesk'));
    expect((await readdir(join(app, 'node_modules'))).filter((name) => !name.startsWith('.'))).toEqual(['confdesk']);
  });

  test('startServer has types, runs, and lets the process end', async () => {
    await writeFile(
      join(app, 'use.ts'),
      `import { startServer } from 'confdesk';
       const server = await startServer();
       const response = await fetch(\`http://\${server.address}/nacos/v1/cs/configs?dataId=a&group=b\`);
       console.log(response.status);
       await server.close();
       // @ts-expect-error a port is a number
       export const misuse = () => startServer({ port: '8848' });`,
    );
    const tsc = [join(projectRoot, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext'];
    const nodeTypes = ['--typeRoots', join(projectRoot, 'node_modules/@types'), '--types', 'node'];
    await run(app, process.execPath, ...tsc, ...nodeTypes, 'use.ts');
    expect(await run(app, process.execPath, 'use.js')).toBe('404\n');
  });

  test('the notices cover libraries of the server, the console and its fonts', async () => {
    const notices = await readFile(join(app, 'node_modules/confdesk/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['sql.js', 'commander', 'pinia', '@fontsource-variable/inter']) {
      expect(notices).toContain(`\n${name} `);
    }
  });
});
