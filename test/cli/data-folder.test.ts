import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCore } from '../support/core.ts';
import { author, keyNamed } from '../support/server.ts';
import { confdesk, expectOneSentence, tempFolder } from './support.ts';

async function stoppedFolder() {
  const dataDir = await tempFolder();
  const { configs, publish, close } = await openCore({ dataDir });
  for (const content of ['old', 'live']) await publish('a', content);
  await publish('gone', 'x');
  await configs.remove(keyNamed('gone'), author);
  await close();
  return { dataDir, run: (...args: string[]) => confdesk([...args, '--data-dir', dataDir]).ended };
}

test('ls, get and export read a stopped data folder, and create none', async () => {
  const { run } = await stoppedFolder();
  expect(JSON.parse((await run('ls', '--json')).stdout)).toMatchObject([{ dataId: 'a' }]);
  expect(await run('get', 'a')).toMatchObject({ code: 0, stdout: 'live' });
  const exported = await tempFolder();
  await run('export', exported);
  expect(await readFile(join(exported, 'DEFAULT_GROUP', 'a'), 'utf8')).toBe('live');

  const empty = await tempFolder();
  expectOneSentence(await confdesk(['ls', '--data-dir', empty]).ended, 'No server is running');
  expect(await readdir(empty)).toEqual([]);
});

test('erase-history erases only what was chosen, and in a script only with --yes', async () => {
  const { dataDir, run } = await stoppedFolder();
  expectOneSentence(await run('erase-history'), '--deleted');
  expect(await run('erase-history', '--all')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('3 versions of 2 configs'),
  });
  expect((await run('erase-history', '--deleted', '--yes')).stdout).toBe('Erased 2 versions of 1 config.\n');
  const { history } = await openCore({ dataDir });
  expect([history('a'), history('gone')]).toEqual([['live', 'old'], []]);
});
