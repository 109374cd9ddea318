import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fetchElectronOnce } from '../../build/fetch-electron.ts';
import { findElectron } from '../../server/cli/electron-binary.ts';
import { tempFolder } from '../cli/support.ts';

const succeeds = `const fs = require('fs');
  fs.mkdirSync(__dirname + '/dist');
  fs.writeFileSync(__dirname + '/dist/electron', '');
  fs.writeFileSync(__dirname + '/path.txt', 'electron');`;

test.each([
  ['succeeds', succeeds, 30_000, []],
  ['fails', 'process.exit(1)', 30_000, [expect.stringContaining('failed')]],
  ['hangs', 'setInterval(() => {}, 1000)', 200, [expect.stringContaining('took too long')]],
])('a download that %s is not tried again', async (outcome, installer, deadlineMs, complaints) => {
  const packageRoot = await tempFolder();
  await mkdir(join(packageRoot, 'node_modules/electron'), { recursive: true });
  await writeFile(join(packageRoot, 'node_modules/electron/install.js'), installer);

  const lines: string[] = [];
  const options = { packageRoot, deadlineMs, log: (line: string) => lines.push(line) };
  await fetchElectronOnce(options);
  await fetchElectronOnce(options);
  expect(lines).toEqual([expect.stringContaining('Downloading'), ...complaints]);
  expect(findElectron(packageRoot) !== undefined).toBe(outcome === 'succeeds');
});
