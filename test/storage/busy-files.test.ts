import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { renameFile } from '../../server/runtime/busy-files.ts';
import { writeFiles } from '../../server/transfer/exports/folder.ts';
import { openCore } from '../support/core.ts';
import { keyNamed, temporaryFolder } from '../support/server.ts';
import { java25, serverWithFiles } from '../tools/local-files/support.ts';

/** Makes the renames of each file fail with these codes in turn, as antivirus does. Returns the refused ones. */
function refuseRenames(codeOf: (attempt: number) => string | undefined) {
  const { rename } = fs;
  const refused: string[] = [];
  const spy = vi.spyOn(fs, 'rename').mockImplementation(async (from, to) => {
    const code = codeOf(refused.filter((path) => path === to).length);
    if (!code) return rename(from, to);
    refused.push(String(to));
    throw Object.assign(new Error(code), { code, errno: -1 });
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return refused;
}

const busyThrice = (attempt: number) => ['EPERM', 'EBUSY', 'EACCES'][attempt];

test('a start and a backup outlast a busy file', async () => {
  const refused = refuseRenames(busyThrice);
  const dataDir = await temporaryFolder();
  const { core, publish, close } = await openCore({ dataDir });
  await publish('a', 'x');
  const { path } = await core.backups.take();
  await close();
  expect(new Set(refused)).toEqual(new Set([join(dataDir, 'confdesk.sqlite'), path]));
  expect((await openCore({ dataDir })).contents()).toEqual({ a: 'x' });
});

test('so does an export', async () => {
  const refused = refuseRenames(busyThrice);
  const root = await temporaryFolder();
  await writeFiles(root, new Map([['a', 'x']]));
  expect([refused.length, await fs.readFile(join(root, 'a'), 'utf8')]).toEqual([3, 'x']);
});

test('so does a failover file', async () => {
  const { api, textAt } = await serverWithFiles({ [`${java25}/snapshot/G/a`]: 'x' });
  const { plan } = await api.files.preview.query({
    action: 'set-failover',
    key: keyNamed('a', 'public', 'G'),
    content: 'mine',
  });
  const refused = refuseRenames(busyThrice);
  await api.files.change.mutate({ plan: plan! });
  expect(refused.filter((path) => path.endsWith(join('G', 'a')))).toHaveLength(3);
  expect(textAt(`${java25}/data/config-data/G/a`)).toBe('mine');
});

test('a file that stays busy fails in the end, and any other failure at once', async () => {
  let code = 'ENOSPC';
  const refused = refuseRenames(() => code);
  await expect(renameFile('from', 'to')).rejects.toMatchObject({ code });
  expect(refused).toHaveLength(1);

  code = 'EPERM';
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  await Promise.all([
    expect(renameFile('from', 'to')).rejects.toMatchObject({ code }),
    vi.advanceTimersByTimeAsync(6000),
  ]);
  expect(refused.length).toBeGreaterThan(5);
});
