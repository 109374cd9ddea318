import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logToFile } from '../../electron/log-file.ts';
import { tempFolder } from '../cli/support.ts';

test('keeps two files of log', async () => {
  const folder = await tempFolder();
  const log = logToFile(join(folder, 'app.log'));
  for (let megabyte = 0; megabyte < 3; megabyte++) log('x'.repeat(1024 * 1024));
  log('The last line.');
  expect(await readdir(folder)).toEqual(['app.log', 'app.log.1']);
  expect(await readFile(join(folder, 'app.log'), 'utf8')).toMatch(/^\S+ The last line.\n$/);
});
