import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { wordsOf } from '../../server/model/messages/message.ts';
import { restoreDataFolder } from '../../server/storage/embedded/recovery.ts';
import { openCore } from '../support/core.ts';
import { author, keyNamed } from '../support/server.ts';
import { aftermaths, CrashingDisk } from './crashing-disk.ts';

const dataDir = resolve('/data');
const text = (label: string) => `${label} `.repeat(200);

/**
 * Runs writes, checkpoints and a restart, and photographs the disk before every step. After each cut the store
 * must hold what was acknowledged by then, plus at most the write in flight, whole.
 */
async function crashAtEveryStep(disk: CrashingDisk) {
  let acknowledged = {};
  let inFlight = {};
  const cuts: { name: string; disk: CrashingDisk; allowed: object[] }[] = [];
  disk.beforeStep = (operation, path) => {
    for (const aftermath of Object.keys(aftermaths) as (keyof typeof aftermaths)[]) {
      cuts.push({
        name: `${aftermath} before ${operation} ${path}`,
        disk: disk.afterPowerCut(aftermath),
        allowed: [acknowledged, inFlight],
      });
    }
  };
  let running = await openCore({ dataDir, disk });
  const write = async (changes: Record<string, string | undefined>) => {
    inFlight = JSON.parse(JSON.stringify({ ...acknowledged, ...changes }));
    await running.configs.edit(author, (editor) => {
      for (const [dataId, content] of Object.entries(changes)) {
        if (content === undefined) editor.remove(keyNamed(dataId));
        else editor.publish({ ...keyNamed(dataId), content });
      }
    });
    acknowledged = inFlight;
  };

  await write({ a: text('a1') });
  await write({ a: text('a2'), b: text('b1'), c: text('c1') });
  await Promise.all([
    running.store.checkpoint({ backup: true }),
    write({ b: text('b2') }).then(() => write({ c: undefined })),
  ]);
  await write({ d: text('d1') });
  await running.store.checkpoint({ backup: false });
  await write({ a: text('a3') });
  await running.close();
  running = await openCore({ dataDir, disk });
  await write({ b: undefined, e: text('e1') });
  await running.close();

  for (const cut of cuts) {
    const recovered = await openCore({ dataDir, disk: cut.disk });
    const found = recovered.contents();
    expect(cut.allowed, cut.name).toContainEqual(found);
    await recovered.publish('later', 'x');
    const again = await openCore({ dataDir, disk: cut.disk.afterPowerCut('nothing unflushed') });
    expect(again.contents(), cut.name).toEqual({ ...found, later: 'x' });
    await Promise.all([recovered.close(), again.close()]);
  }
  return cuts.length;
}

test('a power cut at any step of append and checkpoint loses no acknowledged write', async () => {
  expect(await crashAtEveryStep(new CrashingDisk())).toBeGreaterThan(300);
});

test.each([
  ['the journal', (path: string) => path.endsWith('.journal')],
  ['the checkpoint', (path: string) => path.endsWith('confdesk.sqlite.tmp')],
  ['the folder', (path: string) => path === dataDir],
])('that check fails without the flush of %s', async (_what, ignoresFlush) => {
  await expect(crashAtEveryStep(Object.assign(new CrashingDisk(), { ignoresFlush }))).rejects.toThrow(
    /to deep equally contain|is damaged/,
  );
});

test('a write is not visible until it is flushed, and concurrent writes share one flush', async () => {
  const disk = new CrashingDisk();
  const { publish, contents } = await openCore({ dataDir, disk });
  const seenAtFlush: object[] = [];
  disk.beforeStep = (operation) => void (operation === 'flush' && seenAtFlush.push(contents()));
  await Promise.all([...'abcdefgh'].map((dataId) => publish(dataId, 'x')));
  expect(seenAtFlush).toEqual([{}]);
  expect(Object.keys(contents())).toHaveLength(8);
});

test.each(['write', 'flush'])(
  'a full disk at %s fails the write and those built on it, and the store goes on',
  async (failing) => {
    const disk = new CrashingDisk();
    const { publish, contents } = await openCore({ dataDir, disk });
    await publish('a', 'kept');
    let builtOnIt: Promise<unknown> | undefined;
    disk.beforeStep = (operation) => {
      if (operation !== failing || builtOnIt) return undefined;
      builtOnIt = publish('a', 'also lost').catch((error) => error.code);
      return 'ENOSPC';
    };
    await expect(publish('a', text('lost'))).rejects.toMatchObject({
      code: 'disk-full',
      message: expect.stringContaining('is full'),
    });
    expect([await builtOnIt, contents()]).toEqual(['disk-full', { a: 'kept' }]);
    await publish('b', 'later');
    expect((await openCore({ dataDir, disk: disk.afterPowerCut('everything') })).contents()).toEqual({
      a: 'kept',
      b: 'later',
    });
  },
);

test('if the failed write cannot be cut off either, the store turns read-only and says so', async () => {
  const disk = new CrashingDisk();
  const { core, publish, contents, logged } = await openCore({ dataDir, disk });
  await publish('a', 'kept');
  disk.beforeStep = () => 'EIO';
  await expect(publish('a', 'lost')).rejects.toMatchObject({ code: 'read-only' });
  disk.beforeStep = () => undefined;
  await expect(publish('b', 'refused')).rejects.toMatchObject({ code: 'read-only' });
  expect([contents(), logged]).toEqual([{ a: 'kept' }, [wordsOf(core.storageStatus().readOnlyReason!)]]);
});

test('a checkpoint that fails at any step loses nothing', async () => {
  for (let failingStep = 1, failed = true; failed; failingStep++) {
    const disk = new CrashingDisk();
    const { store, publish } = await openCore({ dataDir, disk });
    await publish('a', 'before');
    disk.steps = 0;
    disk.beforeStep = () => (disk.steps === failingStep ? 'ENOSPC' : undefined);
    failed = await store.checkpoint({ backup: true }).then(
      () => false,
      (error) => error.code === 'disk-full',
    );
    expect(failed).toBe(disk.steps >= failingStep);
    disk.beforeStep = () => undefined;
    await publish('b', 'after');
    const recovered = await openCore({ dataDir, disk: disk.afterPowerCut('nothing unflushed') });
    expect(recovered.contents()).toEqual({ a: 'before', b: 'after' });
  }
});

test('a power cut at any step of a restore leaves the old state or the restored one', async () => {
  const live = new CrashingDisk();
  const { store, publish } = await openCore({ dataDir, disk: live });
  await publish('a', 'backed up');
  await store.checkpoint({ backup: true });
  await publish('a', 'newer');
  const [{ name }] = await store.files!.backups();

  const disk = live.afterPowerCut('everything');
  const cuts: CrashingDisk[] = [];
  disk.beforeStep = () =>
    void cuts.push(...Object.keys(aftermaths).map((aftermath) => disk.afterPowerCut(aftermath as never)));
  await restoreDataFolder(dataDir, name, disk);
  const found = new Set();
  for (const cut of cuts) found.add((await openCore({ dataDir, disk: cut })).contents().a);
  expect(found).toEqual(new Set(['newer', 'backed up']));
});
