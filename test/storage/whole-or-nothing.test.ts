/** Changes to many configs at once, and to the format, cut or failed at every step. */
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { databaseName, formatOf } from '../../server/storage/embedded/checkpoint.ts';
import { releasedMigrations } from '../../server/storage/embedded/schema.ts';
import { applyImport } from '../../server/transfer/import.ts';
import { openCore } from '../support/core.ts';
import { author, keyNamed } from '../support/server.ts';
import { aftermaths, CrashingDisk } from './crashing-disk.ts';

const dataDir = resolve('/data');
const backedUp = { a: 'a1', b: 'b1' };
const before = { a: 'a2', c: 'c1' };
type Opened = Awaited<ReturnType<typeof openCore>>;

/** As a killed server leaves it: a checkpoint, its backup, and later changes in the journal. */
async function usedDisk() {
  const disk = new CrashingDisk();
  const { store, configs, publish } = await openCore({ dataDir, disk });
  for (const [dataId, content] of Object.entries(backedUp)) await publish(dataId, content);
  await store.checkpoint({ backup: true });
  for (const [dataId, content] of Object.entries(before)) await publish(dataId, content);
  await configs.remove(keyNamed('b'), author);
  return disk.afterPowerCut('everything');
}

/** What a power cut would leave before each step of the task, and straight after it. */
async function cutsDuring(disk: CrashingDisk, task: () => Promise<unknown>) {
  const cut = () => Object.keys(aftermaths).map((aftermath) => disk.afterPowerCut(aftermath as never));
  const during: CrashingDisk[] = [];
  disk.beforeStep = () => void during.push(...cut());
  await task();
  disk.beforeStep = () => undefined;
  return { during, after: cut() };
}

async function contentsOf(disk: CrashingDisk) {
  const opened = await openCore({ dataDir, disk });
  const contents = opened.contents();
  await opened.close();
  return contents;
}

const imported = Object.fromEntries([...'acdefgh'].map((dataId) => [dataId, `${dataId} `.repeat(400)]));
const items = Object.entries(imported).map(([dataId, content]) => ({
  path: dataId,
  config: { ...keyNamed(dataId), content },
}));

describe.each<[string, (opened: Opened) => Promise<unknown>, object]>([
  ['an import', ({ configs }) => applyImport(configs, items, { policy: 'overwrite' }, author), imported],
  [
    'a restore on a running server',
    async ({ core: { backups } }) =>
      backups.restore((await backups.preview((await backups.list()).at(-1)!.name, author)).id),
    backedUp,
  ],
])('%s', (_name, change, after) => {
  test('is whole or absent after a power cut at any step, and whole once acknowledged', async () => {
    const disk = await usedDisk();
    const opened = await openCore({ dataDir, disk });
    const cuts = await cutsDuring(disk, () => change(opened));
    const found = await Promise.all(cuts.during.map(contentsOf));
    for (const contents of found) expect([before, after]).toContainEqual(contents);
    expect(found).toEqual(expect.arrayContaining([before, after]));
    for (const cut of cuts.after) expect(await contentsOf(cut)).toEqual(after);
  });

  test('changes nothing if the disk is full at any step, and works when tried again', async () => {
    for (let failingStep = 1; ; failingStep++) {
      const disk = await usedDisk();
      const opened = await openCore({ dataDir, disk });
      disk.steps = 0;
      disk.beforeStep = () => (disk.steps === failingStep ? 'ENOSPC' : undefined);
      const failure = await change(opened).then(
        () => undefined,
        (error) => error.code,
      );
      if (disk.steps < failingStep) return expect(failingStep).toBeGreaterThan(2);
      expect([failure, opened.contents()]).toEqual(['disk-full', before]);
      expect(await contentsOf(disk.afterPowerCut('everything'))).toEqual(before);
      await change(opened);
      expect(await contentsOf(disk.afterPowerCut('nothing unflushed'))).toEqual(after);
    }
  });
});

describe('a migration', () => {
  /** It fails if it runs twice. */
  const migration = `CREATE TABLE added (note TEXT); INSERT INTO documents VALUES ('added', '"note"', '"migrated"')`;
  const openLaterRelease = (disk: CrashingDisk, added = migration) =>
    openCore({ dataDir, disk, migrations: [...releasedMigrations, added] });

  test('runs exactly once and loses nothing, wherever the power is cut', async () => {
    const disk = await usedDisk();
    const { during, after } = await cutsDuring(disk, () => openLaterRelease(disk));
    const formats = new Set<number>();
    for (const cut of [...during, ...after]) {
      formats.add(formatOf(await cut.read(join(dataDir, databaseName))));
      const { core, contents, close } = await openLaterRelease(cut);
      expect([contents(), core.collection('added').get('note')]).toEqual([before, 'migrated']);
      await close();
    }
    expect(formats.size).toBe(2);
  });

  test('shuts the older release out before anything new is written, and older backups still restore', async () => {
    const disk = await usedDisk();
    const { core, contents } = await openLaterRelease(disk);
    const migrated = disk.afterPowerCut('nothing unflushed');
    await core.backups.restore((await core.backups.preview((await core.backups.list())[0].name, author)).id);
    expect(contents()).toEqual(backedUp);
    await expect(openCore({ dataDir, disk: migrated })).rejects.toMatchObject({ code: 'newer-format' });
  });

  test('that fails leaves the folder to the older release', async () => {
    const disk = await usedDisk();
    await expect(openLaterRelease(disk, 'DELETE FROM contents; no such statement')).rejects.toThrow('syntax error');
    expect(disk.steps).toBe(0);
    expect(await contentsOf(disk)).toEqual(before);
  });
});
