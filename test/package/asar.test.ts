import { existsSync } from 'node:fs';
import { appendFile, cp, mkdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extractAll, extractFile, listPackage } from '@electron/asar';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  expectServesConfigs,
  expectServesConsole,
  launch,
  newFolder,
  projectRoot,
  removeFolder,
} from '../cli/support.ts';
import { freshClone, run } from './support.ts';

// electron-builder runs here on an empty stand-in for Electron. That checks its settings, the file list and the
// bundle, and says nothing about launching, fuses or installers: test/desktop does those.

let folder: string;
let resources: string;
let archive: string;

beforeAll(async () => {
  folder = await newFolder();
  const clone = await freshClone(join(folder, 'clone'));
  await symlink(join(projectRoot, 'node_modules'), join(clone, 'node_modules'));
  // A worker that the test can ask for, started the way a feature would.
  await cp(join(projectRoot, 'test/runtime/fixtures/double.worker.ts'), join(clone, 'server/runtime/double.worker.ts'));
  await appendFile(join(clone, 'server/index.ts'), "export { startWorker } from './runtime/start-worker.ts';\n");
  await run(clone, 'npm', 'run', 'build');

  const electronDist = join(folder, 'electron');
  await mkdir(electronDist);
  await writeFile(join(electronDist, 'electron'), '');
  const offline = { extends: 'file:build/electron-builder.yml', electronDist, electronFuses: null };
  await writeFile(join(clone, 'offline.json'), JSON.stringify(offline));
  const builder = join(clone, 'node_modules/electron-builder/cli.js');
  await run(clone, process.execPath, builder, '--linux', '--x64', '--dir', '--config', 'offline.json');
  resources = join(folder, 'resources');
  await rename(join(clone, 'release/linux-unpacked/resources'), resources);
  archive = join(resources, 'app.asar');
});
afterAll(() => removeFolder(folder));

test('the archive holds the shell, its files and no source or dependency', () => {
  const files = listPackage(archive, { isPack: false });
  const { main } = JSON.parse(extractFile(archive, 'package.json').toString());
  expect(main).toBe('dist/desktop.js');
  expect(files).toEqual(expect.arrayContaining([`/${main}`, '/dist/preload.cjs', '/dist/icons/tray@2x.png']));
  expect(files.filter((file) => !file.startsWith('/dist')).sort()).toEqual(['/LICENSE', '/package.json']);
  expect(existsSync(join(resources, 'THIRD-PARTY-NOTICES.txt'))).toBe(true);
});

test("the archive's entry point loads, and reaches for Electron's single-instance lock", async () => {
  const extracted = join(folder, 'entry');
  extractAll(archive, extracted);
  const app = `{ getPath: () => __dirname, setName() {}, setPath() {},
    requestSingleInstanceLock: () => false, quit: () => console.log('quit') }`;
  await mkdir(join(extracted, 'node_modules/electron'), { recursive: true });
  await writeFile(join(extracted, 'node_modules/electron/index.js'), `exports.app = ${app};`);
  expect(await run(extracted, process.execPath, 'dist/desktop.js', '--in-memory')).toBe('quit\n');
});

test("the archive's server runs under plain Node, with its worker taken from beside the archive", async () => {
  const extracted = join(folder, 'run/app.asar');
  extractAll(archive, extracted);
  await rm(join(extracted, 'dist/double.worker.js'));
  await cp(`${archive}.unpacked`, `${extracted}.unpacked`, { recursive: true });

  const script = `import { startServer, startWorker } from './dist/index.js';
    const server = await startServer();
    startWorker(new URL('file:///double.worker.ts'), { workerData: 21 })
      .on('message', (answer) => console.log(server.address, server.createConsoleLink(), answer));`;
  const program = launch(process.execPath, ['--input-type=module', '--eval', script], { cwd: extracted });
  const [, address, link, answer] = await program.printed(/(\S+) (\S+) (\d+)\n/);
  expect(answer).toBe('42');
  await expectServesConfigs(address!);
  await expectServesConsole(link!);
  expect(program.output.stderr).toBe('');
});
