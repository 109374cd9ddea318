import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { labelIn } from '../../server/model/label-rule.ts';
import { openCore } from '../support/core.ts';
import { author, keyNamed, md5, temporaryFolder } from '../support/server.ts';

const a = keyNamed('a');
const dayMs = 24 * 60 * 60 * 1000;
const gray = (name = 'g') => ({ name, priority: 1, rule: labelIn('AppName', ['orders']) });

test('the version never falls, across a delete and a clock that goes back', async () => {
  let now = 5000;
  const { configs, publish } = await openCore({ now: () => now });
  const versions = [(await publish('a', 'x')).version, (await publish('a', 'y')).version];
  now = 1000;
  await configs.remove(a, author);
  versions.push(configs.get(a)!.version, (await publish('a', 'z')).version);
  expect(versions).toEqual([5000, 5001, 5002, 5003]);
});

test('compare-and-set sees writes that are still waiting for their flush', async () => {
  const { publish, contents } = await openCore();
  const outcomes = await Promise.allSettled([
    publish('a', 'one', { expectedMd5: '' }),
    publish('a', 'rival', { expectedMd5: '' }),
    publish('a', 'two', { expectedMd5: md5('one') }),
  ]);
  expect(outcomes).toMatchObject([
    { status: 'fulfilled' },
    { reason: { code: 'conflict', facts: { currentMd5: md5('one') } } },
    { status: 'fulfilled' },
  ]);
  expect(contents()).toEqual({ a: 'two' });
});

test('an edit is saved whole or not at all', async () => {
  const { core, configs, contents } = await openCore();
  const edit = configs.edit(author, (editor) => {
    editor.publish({ ...keyNamed('a', 'dev'), content: 'x' });
    editor.publish({ ...keyNamed('b\n'), content: 'x' });
  });
  await expect(edit).rejects.toMatchObject({ code: 'invalid' });
  expect([contents(), core.namespaces.get('dev')]).toEqual([{}, undefined]);
});

test('any text and key survive a restart', async () => {
  const dataDir = await temporaryFolder();
  const name = fc
    .string({ unit: 'grapheme', minLength: 1, maxLength: 8 })
    .filter((text) => text.trim() !== '' && !/\p{Cc}/u.test(text));
  const samples = fc.sample(fc.tuple(name, fc.string({ unit: 'binary', minLength: 1 })), { seed: 1, numRuns: 300 });
  const expected = Object.fromEntries([...samples, ['conf/A', 'upper'], ['conf/a', 'lower'], ['\uFEFFbom', '\uFEFF']]);
  const first = await openCore({ dataDir });
  await Promise.all(Object.entries<string>(expected).map(([dataId, content]) => first.publish(dataId, content)));
  await first.close();
  expect((await openCore({ dataDir })).contents()).toEqual(expected);
});

test('a draft survives a restart, is never served, and ends when its text is published', async () => {
  const dataDir = await temporaryFolder();
  const first = await openCore({ dataDir });
  await first.configs.edit(author, (editor) => [
    editor.saveDraft(a, 'old', ''),
    editor.saveDraft(a, 'mine', ''),
    editor.saveDraft(keyNamed('b'), '', ''),
  ]);
  await first.close();
  const { configs, publish, contents } = await openCore({ dataDir });
  expect([contents(), configs.list().map(({ draft }) => configs.text(draft!))]).toEqual([{}, ['mine', '']]);
  expect((await publish('a', 'theirs')).draft).toBeDefined();
  expect((await publish('a', 'mine')).draft).toBeUndefined();
  expect(contents()).toEqual({ a: 'mine' });
});

test('promoting a gray release makes it the formal one, and an eleventh is refused', async () => {
  const { configs, publish, contents } = await openCore();
  for (let index = 0; index < 10; index++) await publish('a', `gray ${index}`, { gray: gray(`g${index}`) });
  await expect(publish('a', 'x', { gray: gray() })).rejects.toThrow('at most 10');
  expect((await configs.promoteGray(a, 'g3', author)).grays).toHaveLength(9);
  expect(contents()).toEqual({ a: 'gray 3' });
  await configs.remove(a, author);
  expect(configs.list()).toEqual([]);
});

test('restoring a version brings back its type and description, also after a delete', async () => {
  const { configs, publish, contents } = await openCore();
  await publish('a', 'one', { details: { type: 'json' } });
  await publish('a', 'two', { details: { type: 'yaml', description: 'new' } });
  await configs.remove(a, author);
  const { id } = configs.history(a).at(-1)!;
  expect((await configs.restore(a, id, author)).details).toEqual({ type: 'json', description: '' });
  expect(contents()).toEqual({ a: 'one' });
  await expect(configs.restore(keyNamed('b'), id, author)).rejects.toMatchObject({ code: 'not-found' });
});

test('a restored backup reaches listeners as an ordinary change, and can itself be undone', async () => {
  const { core, configs, publish, contents } = await openCore({ dataDir: await temporaryFolder() });
  await Promise.all([
    publish('same', 'x'),
    publish('changed', 'old'),
    publish('deleted', 'x'),
    publish('changed', 'gray', { gray: gray() }),
  ]);
  await core.backups.take();
  const [{ name }] = await core.backups.list();
  await configs.edit(author, (editor) => [
    editor.remove(keyNamed('deleted')),
    editor.stopGray(keyNamed('changed'), 'g'),
  ]);
  await Promise.all([publish('changed', 'new'), publish('added', 'x')]);

  const counts = { created: 1, changed: 1, deleted: 1, unchanged: 1 };
  const preview = await core.backups.preview(name, author);
  expect(preview.counts).toEqual(counts);
  const announced = new Set();
  configs.onChange(({ config }) => announced.add(config.dataId));
  const { undo } = await core.backups.restore(preview.id);
  expect([contents(), announced]).toEqual([
    { same: 'x', changed: 'old', deleted: 'x' },
    new Set(['changed', 'deleted', 'added']),
  ]);
  expect((await core.backups.preview(name, author)).counts).toEqual({
    created: 0,
    changed: 0,
    deleted: 0,
    unchanged: 3,
  });
  await core.plans.undo(undo);
  expect(contents()).toEqual({ same: 'x', changed: 'new', added: 'x' });
});

describe('history clean-up', () => {
  const retention = { maxAgeMs: 30 * dayMs, budgetBytes: 1e9, keptPerConfig: 3 };

  test('drops what is old, but keeps the last versions and a live gray release', async () => {
    let now = 0;
    const { store, configs, publish, history } = await openCore({ retention, now: () => now });
    await publish('a', 'gray', { gray: gray() });
    for (const content of '12345') await publish('a', content);
    await publish('gone', '1');
    await configs.remove(keyNamed('gone'), author);
    await store.cleanHistory();
    expect([history('a').length, history('gone').length]).toEqual([6, 2]);
    now = 31 * dayMs;
    await store.cleanHistory();
    expect([history('a'), history('gone')]).toEqual([['5', '4', '3', 'gray'], []]);
  });

  test('keeps a deleted draft for 30 days from its deletion, across a restart', async () => {
    let now = 0;
    const options = { dataDir: await temporaryFolder(), now: () => now };
    const first = await openCore(options);
    await first.configs.editInSlices(author, async (editor) => void editor.saveDraft(a, 'unpublished', ''));
    now = 20 * dayMs;
    await first.configs.editInSlices(author, async (editor) => editor.deleteDraft(a));
    await first.close();

    now = 50 * dayMs;
    const { store, configs } = await openCore(options);
    await store.cleanHistory();
    expect(configs.text(configs.get(a)!.deletedDraft!)).toBe('unpublished');
    now++;
    await store.cleanHistory();
    expect(configs.get(a)).toBeUndefined();
  });

  test('keeps to its budget by itself, oldest out first, and spares content that is shared', async () => {
    const { store, publish, history, contents } = await openCore({
      retention: { ...retention, budgetBytes: 1_000_000 },
    });
    const text = (index: number) => `${index}`.padEnd(1000);
    await publish('a', text(0));
    await publish('twin', text(0));
    for (let batch = 0; batch < 50; batch++) {
      await Promise.all(Array.from({ length: 100 }, (_, index) => publish('a', text(batch * 100 + index))));
    }
    expect(store.state.databaseBytes).toBeLessThan(2_500_000);
    const kept = history('a');
    expect(kept.length).toBeGreaterThan(600);
    expect(kept).toEqual(kept.map((_, index) => text(4999 - index)));
    expect(contents()).toEqual({ a: text(4999), twin: text(0) });
  });
});

test('a full database refuses what would grow it, and takes deletes that make room', async () => {
  const { configs, publish } = await openCore({ maxDatabaseBytes: 1024 * 1024 });
  await publish('a', 'a'.repeat(600_000));
  await expect(publish('b', 'b'.repeat(600_000))).rejects.toMatchObject({ code: 'database-full' });
  await configs.edit(author, (editor) => [editor.remove(a), editor.forgetHistory(a)]);
  expect((await publish('b', 'b'.repeat(600_000))).formal?.size).toBe(600_000);
});
