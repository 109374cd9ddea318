import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { restoreDataFolder } from '../../server/storage/embedded/recovery.ts';
import { maxWaiting } from '../../server/storage/embedded/write-queue.ts';
import { openCore } from '../support/core.ts';
import { eventually } from '../support/server.ts';
import { CrashingDisk } from './crashing-disk.ts';

const dataDir = resolve('/data');
/** More than the journal may hold before a checkpoint is due. */
const large = 'x'.repeat(9 * 1024 * 1024);

test.each([
  ['open', '.journal'],
  ['write', '.tmp'],
  ['rename', '.sqlite'],
])('a checkpoint whose %s keeps failing is not tried after every write, and loses nothing', async (failing, suffix) => {
  const disk = new CrashingDisk();
  const { store, publish, logged } = await openCore({ dataDir, disk });
  let refused = 0;
  disk.beforeStep = (operation, path) => {
    if (operation !== failing || !path.endsWith(suffix)) return undefined;
    refused++;
    return 'EPERM';
  };
  await publish('large', large);
  await eventually(() => expect(logged).toHaveLength(1));
  const refusedBefore = refused;
  for (let count = 1; count <= 10; count++) await publish('a', `${count}`);
  expect(store.files!.checkpointDue).toBe(false);
  expect(refused).toBe(refusedBefore);
  expect((await disk.list(dataDir)).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  const recovered = (await openCore({ dataDir, disk: disk.afterPowerCut('nothing unflushed') })).contents();
  expect([recovered.a, recovered.large === large]).toEqual(['10', true]);

  disk.beforeStep = () => undefined;
  await publish('large', `${large}y`);
  await eventually(async () =>
    expect((await disk.list(dataDir)).filter((name) => name.endsWith('.journal'))).toHaveLength(1),
  );
});

test('a failed rename at any point of an offline restore leaves a folder that opens', async () => {
  const live = new CrashingDisk();
  const { store, publish } = await openCore({ dataDir, disk: live });
  await publish('a', 'backed up');
  await store.checkpoint({ backup: true });
  await publish('a', 'newer');
  const [{ name }] = await store.files!.backups();
  const found = [];
  for (const failing of [1, 2, 3, 4]) {
    const disk = live.afterPowerCut('everything');
    let renames = 0;
    disk.beforeStep = (operation) => (operation === 'rename' && ++renames === failing ? 'EPERM' : undefined);
    await expect(restoreDataFolder(dataDir, name, disk)).rejects.toMatchObject({ code: 'disk-failed' });
    found.push((await openCore({ dataDir, disk })).contents().a);
  }
  expect(found).toEqual(['newer', 'newer', 'newer', 'backed up']);
});

test('the empty segment of a rotation that failed, and half a checkpoint, do not stop a start', async () => {
  const disk = new CrashingDisk();
  const { publish } = await openCore({ dataDir, disk });
  for (const content of ['1', '2', '3']) await publish('a', content);
  const left = disk.afterPowerCut('everything');
  for (const name of ['0000000000000002.journal', 'confdesk.sqlite.tmp']) await left.open(join(dataDir, name));
  expect((await openCore({ dataDir, disk: left })).contents()).toEqual({ a: '3' });
  expect(await left.list(dataDir)).not.toContain('confdesk.sqlite.tmp');
});

test('a clean stop backs up a write that a checkpoint covers already, and an idle run adds no backup', async () => {
  const disk = new CrashingDisk();
  const first = await openCore({ dataDir, disk });
  await first.publish('large', large);
  await first.close();
  await (await openCore({ dataDir, disk })).close();
  expect(await disk.list(join(dataDir, 'backups'))).toHaveLength(1);
});

test('old history goes at the start, without waiting for an hour of running', async () => {
  const disk = new CrashingDisk();
  const first = await openCore({ dataDir, disk, now: () => 0 });
  for (let count = 0; count < 25; count++) await first.publish('a', `${count}`);
  await first.close();
  const { history } = await openCore({ dataDir, disk });
  await eventually(() => expect(history('a')).toHaveLength(20));
});

test('writes past those that may wait for the disk are refused, and accepted again afterwards', async () => {
  const { store, publish } = await openCore();
  const many = Array.from({ length: maxWaiting.writes }, () => store.write(() => undefined));
  await expect(publish('a', 'x')).rejects.toMatchObject({ code: 'throttled' });
  await Promise.all(many);

  const bulky = [1, 2].map(() =>
    store.write((transaction) => {
      transaction.putDocument('c', 'id', 1);
      transaction.addedBytes = maxWaiting.bytes * 0.6;
    }),
  );
  await expect(publish('a', 'x')).rejects.toMatchObject({ code: 'throttled' });
  await Promise.all(bulky);
  await publish('a', 'x');
});

test('a replay keeps history within its budget, and loses no live text', async () => {
  const disk = new CrashingDisk();
  const retention = { maxAgeMs: 1e12, budgetBytes: 0, keptPerConfig: 1 };
  const { publish } = await openCore({ dataDir, disk, retention });
  // Without checkpoints, the journal holds every version.
  disk.beforeStep = (operation) => (operation === 'open' ? 'EPERM' : undefined);
  for (let count = 1; count <= 7; count++) await publish('large', `${large}${count}`);
  const { store, contents } = await openCore({ dataDir, disk: disk.afterPowerCut('nothing unflushed'), retention });
  expect(store.state.databaseBytes).toBeLessThan(3 * large.length);
  expect(contents().large === `${large}7`).toBe(true);
});
