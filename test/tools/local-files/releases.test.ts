/**
 * The fixture was written by release 0.1.0, and is never written again. It holds the files of `sdk-files/`, and what
 * was in the home folder before each change and after the last.
 */
import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/server.ts';
import { textsIn } from '../../transfer/support.ts';
import sample from './fixtures/0.1.0.json';
import { java25, serverWithFiles, writeDatedFiles } from './support.ts';

// Its paths and permissions are those of POSIX.
test.skipIf(process.platform === 'win32')('the changes that 0.1.0 recorded are listed and undone', async () => {
  const [dataDir, home] = [await temporaryFolder(), realpathSync(await temporaryFolder())];
  const records = Object.entries(sample.records).map(([name, text]) => [name, text.replaceAll(sample.home, home)]);
  writeDatedFiles(join(dataDir, 'sdk-files'), Object.fromEntries(records));
  const { api, tool } = await serverWithFiles(sample.after, { dataDir, sdkHome: home });

  expect(await tool.files.addedFolders()).toEqual([join(home, 'app')]);
  const changes = await api.files.changes.query();
  expect(changes.map(({ action, undoneAt }) => [action, undoneAt !== undefined])).toEqual([
    ['clear-snapshots', false],
    ['switch-on', false],
    ['set-failover', false],
    ['remove', true],
  ]);
  for (const [index, before] of sample.before.toReversed().entries()) {
    await api.files.undo.mutate({ id: changes[index]!.id });
    expect(await textsIn(home)).toEqual(before);
  }
  const { mtimeMs, mode } = statSync(join(home, java25, 'data/config-data/G/a'));
  expect([mtimeMs, mode & 0o777]).toEqual([1_790_000_000_000, 0o640]);
  await expect(tool.files.undo()).rejects.toThrow('no change left');
});
