import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { md5Of } from '../../server/runtime/md5.ts';
import { openCore } from '../support/core.ts';
import { author, keyNamed } from '../support/server.ts';
import { CrashingDisk } from './crashing-disk.ts';

const dataDir = resolve('/data');

test('a plan that pauses shows nothing until it is saved, and later writes are planned after it', async () => {
  const { configs, publish, contents, history } = await openCore();
  const seenMeanwhile: unknown[] = [];
  await Promise.all([
    publish('a', 'before'),
    configs.editInSlices(author, async (editor) => {
      for (const dataId of ['a', 'b']) {
        editor.publish({ ...keyNamed(dataId), content: 'sliced' });
        await nextTurn();
        seenMeanwhile.push(contents());
      }
    }),
    publish('a', 'after', { expectedMd5: md5Of('sliced') }),
    publish('a', 'last'),
  ]);
  expect(seenMeanwhile).toEqual([{ a: 'before' }, { a: 'before' }]);
  expect(history('a')).toEqual(['last', 'after', 'sliced', 'before']);
});

test('a plan that fails after a pause leaves nothing, and holds nobody up', async () => {
  const { configs, publish, contents } = await openCore();
  const failing = configs.editInSlices(author, async (editor) => {
    editor.publish({ ...keyNamed('a'), content: 'half' });
    await nextTurn();
    editor.publish({ ...keyNamed('b'), content: '' });
  });
  const later = publish('c', 'x');
  await expect(failing).rejects.toMatchObject({ code: 'invalid' });
  await later;
  expect(contents()).toEqual({ c: 'x' });
});

test('a plan that pauses does not rest on a write whose flush then fails', async () => {
  const disk = new CrashingDisk();
  const { configs, publish } = await openCore({ dataDir, disk });
  let failures = 1;
  disk.beforeStep = (operation) => (operation === 'write' && failures-- > 0 ? 'ENOSPC' : undefined);
  const lost = expect(publish('a', 'lost')).rejects.toMatchObject({ code: 'disk-full' });
  expect(await configs.editInSlices(author, async (editor) => editor.get(keyNamed('a')))).toBeUndefined();
  await lost;
});

test('a stop while a plan pauses refuses it whole', async () => {
  const disk = new CrashingDisk();
  const { configs, close } = await openCore({ dataDir, disk });
  let closed;
  const write = configs.editInSlices(author, async (editor) => {
    editor.publish({ ...keyNamed('a'), content: 'x' });
    closed = close();
    await nextTurn();
  });
  await expect(write).rejects.toMatchObject({ code: 'stopped' });
  await closed;
  expect((await openCore({ dataDir, disk })).contents()).toEqual({});
});

test('a record of several pieces replays whole', async () => {
  const disk = new CrashingDisk();
  const { configs, contents } = await openCore({ dataDir, disk });
  await configs.edit(author, (editor) => {
    for (const dataId of 'abc') editor.publish({ ...keyNamed(dataId), content: `${dataId}配置`.repeat(200_000) });
  });
  const replayed = await openCore({ dataDir, disk: disk.afterPowerCut('nothing unflushed') });
  expect(replayed.contents()).toEqual(contents());
  expect(Object.keys(contents())).toHaveLength(3);
});
