import { cp, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { restoreDataFolder } from '../../server/storage/embedded/recovery.ts';
import { contentsOf } from '../cli/support.ts';
import { openCore } from '../support/core.ts';
import { keyNamed, temporaryFolder } from '../support/server.ts';

const database = 'confdesk.sqlite';
const stored = { a: 'in the checkpoint', b: 'first in the journal', c: 'last in the journal' };

/** A folder as a killed process leaves it: a checkpoint, a backup and two journal records. */
async function killedFolder() {
  const [live, dataDir] = [await temporaryFolder(), await temporaryFolder()];
  const { store, publish } = await openCore({ dataDir: live });
  await publish('a', stored.a);
  await store.checkpoint({ backup: true });
  await publish('b', stored.b);
  await publish('c', stored.c);
  await cp(live, dataDir, { recursive: true, filter: (path) => !path.includes('lock-') });
  const journal = (await readdir(dataDir)).find((name) => name.endsWith('.journal'))!;
  const edit = async (name: string, change: (bytes: Buffer) => Buffer) =>
    writeFile(join(dataDir, name), change(await readFile(join(dataDir, name))));
  return { dataDir, journal, edit };
}

const spoil = (text: string) => (bytes: Buffer) => bytes.fill('#', bytes.indexOf(text), bytes.indexOf(text) + 1);

test.each([
  ['a cut record', (bytes: Buffer) => bytes.subarray(0, bytes.lastIndexOf('}') - 6)],
  ['a record whose end is still zeros', (bytes: Buffer) => bytes.fill(0, bytes.lastIndexOf('}') - 6)],
])('a torn tail (%s) is dropped, and the store goes on', async (_what, tear) => {
  const survivors = { a: stored.a, b: stored.b };
  const { dataDir, journal, edit } = await killedFolder();
  await edit(journal, tear);
  await writeFile(join(dataDir, `${database}.tmp`), 'left over');
  const opened = await openCore({ dataDir });
  expect([opened.contents(), opened.logged]).toEqual([survivors, [expect.stringContaining(journal)]]);
  await opened.publish('d', 'later');
  await opened.close();
  expect((await openCore({ dataDir })).contents()).toEqual({ ...survivors, d: 'later' });
});

test('zeros after the last record are no damage, and later records replace them', async () => {
  const { dataDir, journal, edit } = await killedFolder();
  await edit(journal, (bytes) => Buffer.concat([bytes, Buffer.alloc(4096)]));
  const opened = await openCore({ dataDir });
  expect([opened.contents(), opened.logged]).toEqual([stored, []]);
  await opened.publish('d', 'later');
  const killedAgain = await temporaryFolder();
  await cp(dataDir, killedAgain, { recursive: true, filter: (path) => !path.includes('lock-') });
  expect((await openCore({ dataDir: killedAgain })).contents()).toEqual({ ...stored, d: 'later' });
});

test.each([
  ['a changed byte in the database', ({ edit }) => edit(database, spoil(stored.a)), database],
  ['a cut database', ({ edit }) => edit(database, (bytes) => bytes.subarray(0, 20_000)), database],
  ['an empty database', ({ edit }) => edit(database, () => Buffer.alloc(0)), database],
  ['a missing database', ({ dataDir }) => rm(join(dataDir, database)), database],
  ['a changed byte inside the journal', ({ edit, journal }) => edit(journal, spoil(stored.b)), '.journal'],
  ["a changed byte in the journal's last record", ({ edit, journal }) => edit(journal, spoil(stored.c)), '.journal'],
  [
    'a record length that points past the end',
    ({ edit, journal }) => edit(journal, (bytes) => bytes.fill(1, 1, 2)),
    '.journal',
  ],
  [
    'a zeroed sector before sound records',
    ({ edit, journal }) => edit(journal, (bytes) => bytes.fill(0, 0, 512)),
    '.journal',
  ],
  ['a missing journal', ({ dataDir, journal }) => rm(join(dataDir, journal)), 'journal is missing'],
])('%s stops the start, changes nothing, and a restore recovers', async (_what, damage, named) => {
  const folder = await killedFolder();
  const { dataDir } = folder;
  await damage(folder);
  const before = await contentsOf(dataDir);
  const error = await openCore({ dataDir }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'damaged', message: expect.stringContaining(named) });
  expect(error.message).toMatch(/last backup, confdesk-.*\.sqlite/);
  expect(await contentsOf(dataDir)).toEqual(before);

  const { setAside } = await restoreDataFolder(dataDir);
  // A sound journal that follows on from the backup is replayed over it.
  const recovered = (await openCore({ dataDir })).contents();
  expect(recovered).toMatchObject(named === database ? stored : { a: stored.a });
  const kept = await contentsOf(setAside);
  for (const name of [database, folder.journal]) expect(kept[name]).toBe(before[name]);
});

test('restoring a named backup goes back to it, with every version higher than before', async () => {
  const { dataDir } = await killedFolder();
  const [first] = await readdir(join(dataDir, 'backups'));
  const opened = await openCore({ dataDir });
  const { version } = await opened.publish('a', 'newer');
  await expect(restoreDataFolder(dataDir, first)).rejects.toMatchObject({ code: 'folder-in-use' });
  await opened.close();
  await expect(restoreDataFolder(dataDir, '../confdesk.sqlite')).rejects.toMatchObject({ code: 'not-found' });
  await restoreDataFolder(dataDir, first);
  const restored = await openCore({ dataDir });
  expect(restored.contents()).toEqual({ a: stored.a });
  expect(restored.configs.get(keyNamed('a'))!.version).toBeGreaterThan(version);
});

test('a newer format is refused untouched', async () => {
  const { dataDir, edit } = await killedFolder();
  await edit(database, (bytes) => bytes.fill(99, 63, 64));
  const before = await contentsOf(dataDir);
  await expect(openCore({ dataDir })).rejects.toMatchObject({
    code: 'newer-format',
    message: expect.stringContaining('format 99'),
  });
  expect(await contentsOf(dataDir)).toEqual(before);
});

test("a checkpoint is an ordinary SQLite file, its owner's only, and opens when copied alone", async () => {
  const { dataDir } = await killedFolder();
  await (await openCore({ dataDir })).close();
  const plain = new (await initSqlJs()).Database(await readFile(join(dataDir, database)));
  expect(plain.exec('PRAGMA integrity_check')[0].values).toEqual([['ok']]);
  const rows = plain.exec('SELECT data_id, CAST(bytes AS TEXT) FROM configs JOIN contents ON hash = formal_hash')[0]
    .values;
  expect(Object.fromEntries(rows)).toEqual(stored);
  if (process.platform !== 'win32') expect((await stat(join(dataDir, database))).mode & 0o077).toBe(0);
  const elsewhere = await temporaryFolder();
  await cp(join(dataDir, database), join(elsewhere, database));
  expect((await openCore({ dataDir: elsewhere })).contents()).toEqual(stored);
});

test('one store per folder, however long its path', async () => {
  const dataDir = join(await temporaryFolder(), 'long-'.repeat(30));
  await mkdir(dataDir);
  const first = await openCore({ dataDir });
  await expect(openCore({ dataDir })).rejects.toMatchObject({ code: 'folder-in-use' });
  await first.publish('a', 'x');
  await first.close();
  expect((await openCore({ dataDir })).contents()).toEqual({ a: 'x' });
});

test('backups keep the newest three and the last of each of seven days', async () => {
  let now = new Date(2027, 0, 1, 9).getTime();
  const { store, publish } = await openCore({ dataDir: await temporaryFolder(), now: () => now });
  for (let day = 1; day <= 9; day++) {
    for (let hour = 9; hour <= 12; hour++) {
      now = new Date(2027, 0, day, hour).getTime();
      await publish('a', `${now}`);
      await store.checkpoint({ backup: true });
    }
  }
  const kept = (await store.files!.backups()).map(
    ({ takenAt }) => `${new Date(takenAt).getDate()}.${new Date(takenAt).getHours()}`,
  );
  expect(kept).toEqual(['9.12', '9.11', '9.10', '8.12', '7.12', '6.12', '5.12', '4.12', '3.12']);
});
