import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contentsOf } from '../cli/support.ts';
import { openCore } from '../support/core.ts';
import { eventually, temporaryFolder } from '../support/server.ts';
import { java25, serverWithFiles } from '../tools/local-files/support.ts';
import { CrashingDisk } from './crashing-disk.ts';

const lost = { code: 'read-only', message: expect.stringContaining('deleted, moved or replaced') };

async function running() {
  const dataDir = join(await temporaryFolder(), 'data');
  const opened = await openCore({ dataDir });
  await opened.publish('a', 'acknowledged');
  return { ...opened, dataDir };
}

async function removeEnding(folder: string, pattern: RegExp) {
  for (const name of await readdir(folder)) if (pattern.test(name)) await rm(join(folder, name));
}

async function copyAnotherOver(dataDir: string) {
  const other = await running();
  await other.publish('a', 'of another folder');
  await other.close();
  await cp(other.dataDir, dataDir, { recursive: true });
}

/** As `cp` does it: the file keeps its inode, and with its padding also its length. */
async function copyOlderJournalOver(dataDir: string) {
  const journal = join(
    dataDir,
    (await readdir(dataDir)).find((name) => name.endsWith('.journal'))!,
  );
  await writeFile(journal, (await readFile(journal)).fill(0));
}

// Windows refuses to move a folder that has an open file, and keeps its lock outside the folder.
describe.skipIf(process.platform === 'win32')('a data folder', () => {
  test('that is deleted is not made again for the undo record of an SDK file, which stays as it is', async () => {
    const dataDir = join(await temporaryFolder(), 'data');
    const failover = `${java25}/data/config-data/G/a`;
    const { api, home, textAt } = await serverWithFiles({ [failover]: 'old' }, { dataDir, log: () => undefined });
    const { plan } = await api.files.preview.query({ action: 'edit', path: join(home, failover), content: 'new' });
    await rm(dataDir, { recursive: true });
    await expect(api.files.change.mutate({ plan: plan! })).rejects.toThrow('deleted, moved or replaced');
    expect([textAt(failover), existsSync(dataDir)]).toEqual(['old', false]);
  });

  test.each<[string, (dataDir: string) => Promise<unknown>]>([
    ['is deleted', (dataDir) => rm(dataDir, { recursive: true })],
    ['is moved away', (dataDir) => rename(dataDir, `${dataDir}.old`)],
    ['has another copied over it', copyAnotherOver],
    ['has an older journal copied over its own', copyOlderJournalOver],
    ['loses its journal', (dataDir) => removeEnding(dataDir, /\.journal$/)],
    ['loses its lock', (dataDir) => removeEnding(dataDir, /^lock-/)],
  ])('that %s takes no more writes, and what the server holds can be saved', async (_what, lose) => {
    const { core, dataDir, publish, contents, logged } = await running();
    await lose(dataDir);
    await expect(publish('a', 'refused')).rejects.toMatchObject(lost);
    expect([contents(), logged, core.storageStatus().folderLost]).toEqual([
      { a: 'acknowledged' },
      [lost.message],
      true,
    ]);

    const rescued = `${dataDir}-rescued`;
    await core.backups.rescue(rescued);
    await expect(core.backups.rescue(rescued)).rejects.toMatchObject({ code: 'exists' });
    expect((await openCore({ dataDir: rescued })).history('a')).toEqual(['acknowledged']);
  });

  test("that a second server has taken is left alone by the first one's stop", async () => {
    const first = await running();
    await rm(first.dataDir, { recursive: true });
    const second = await openCore({ dataDir: first.dataDir });
    await second.publish('b', 'of the second');
    const files = await contentsOf(first.dataDir);
    await first.close();
    expect(await contentsOf(first.dataDir)).toEqual(files);
    await second.publish('c', 'later');
    await second.close();
    expect((await openCore({ dataDir: first.dataDir })).contents()).toEqual({ b: 'of the second', c: 'later' });
  });

  test('is missed without any write', async () => {
    const { core, dataDir } = await running();
    await rm(dataDir, { recursive: true });
    await eventually(() => expect(core.storageStatus().folderLost).toBe(true));
  });
});

test('a folder that is only touched, or checkpointed during writes, stays ours', async () => {
  const { core, store, dataDir, publish } = await running();
  await utimes(join(dataDir, 'confdesk.sqlite'), 1, 1);
  const checkpoints = Promise.all([1, 2, 3].map(() => store.checkpoint({ backup: true })));
  for (let count = 0; count < 50; count++) await publish('a', `${count}`);
  await checkpoints;
  await expect(core.backups.rescue(`${dataDir}-rescued`)).rejects.toMatchObject({ code: 'invalid' });
});

test('a write is refused if the folder goes during its flush', async () => {
  const disk = new CrashingDisk();
  const { publish, contents } = await openCore({ dataDir: resolve('/data'), disk });
  disk.beforeStep = (operation) => void (operation === 'flush' && disk.files.clear());
  await expect(publish('a', 'refused')).rejects.toMatchObject(lost);
  expect(contents()).toEqual({});
});
