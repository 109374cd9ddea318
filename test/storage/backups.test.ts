import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restoreDataFolder } from '../../server/storage/embedded/recovery.ts';
import { openCore } from '../support/core.ts';
import { author, keyNamed, temporaryFolder } from '../support/server.ts';
import { CrashingDisk } from './crashing-disk.ts';

const dataDir = resolve('/data');
const noon = new Date(2027, 0, 1, 12).getTime();
const open = (disk = new CrashingDisk(), more = {}) => openCore({ dataDir, disk, now: () => noon, ...more });
const namesIn = async (disk: CrashingDisk) => (await disk.list(join(dataDir, 'backups'))).sort();

async function run(disk: CrashingDisk, content: string, more = {}) {
  const opened = await open(disk, more);
  await opened.publish('a', content);
  await opened.close();
}

test("a person's backup outlasts any number of restarts, until it is removed", async () => {
  const disk = new CrashingDisk();
  const first = await open(disk);
  await first.publish('a', 'kept');
  const { name } = await first.core.backups.take();
  await first.close();
  for (const content of '12345') await run(disk, content);
  const { backups } = (await open(disk)).core;
  expect((await backups.list()).map(({ sequence, manual }) => [sequence, manual])).toEqual([
    [6, false],
    [5, false],
    [4, false],
    [1, true],
  ]);
  await backups.remove(name);
  expect(await namesIn(disk)).not.toContain(name);
  await expect(backups.remove('../confdesk.sqlite')).rejects.toMatchObject({ code: 'not-found' });
});

test('a restore keeps the backup that it restores, and one that fails changes nothing', async () => {
  const disk = new CrashingDisk();
  for (const content of ['x'.repeat(600_000), '2', '3']) await run(disk, content);
  const before = await namesIn(disk);
  const full = await open(disk, { maxDatabaseBytes: 1024 * 1024 });
  const { id } = await full.core.backups.preview(before[0], author);
  await expect(full.core.backups.restore(id)).rejects.toMatchObject({ code: 'database-full' });
  expect([full.contents(), await namesIn(disk)]).toEqual([{ a: '3' }, before]);

  const copy = disk.afterPowerCut('everything');
  const { backups } = (await open(copy)).core;
  const { backupBefore } = await backups.restore((await backups.preview(before[0], author)).id);
  expect(await namesIn(copy)).toEqual([...before, backupBefore]);
});

test('a restore of more than one change can hold is refused at its preview', async () => {
  const { core, configs, publish, contents } = await openCore({ dataDir: await temporaryFolder() });
  const dataIds = [...'abcdefghijklm'];
  for (const dataId of dataIds) await publish(dataId, 'x'.repeat(10 * 1024 * 1024));
  const backup = await core.backups.take();
  await configs.edit(author, (editor) => dataIds.map((dataId) => editor.remove(keyNamed(dataId))));
  await expect(core.backups.preview(backup.name, author)).rejects.toMatchObject({ code: 'too-large' });
  expect([contents(), await core.backups.list()]).toEqual([{}, [backup]]);
});

test('recovery takes the last backup made, though an earlier run had its clock ahead', async () => {
  const disk = new CrashingDisk();
  await run(disk, 'clock ahead', { now: () => noon + 1e10 });
  await run(disk, 'last');
  await restoreDataFolder(dataDir, undefined, disk);
  expect((await open(disk)).contents()).toEqual({ a: 'last' });
});

test('a restore writes only what its preview named, and neither it nor its undo overwrites later work', async () => {
  const { core, publish, contents } = await open();
  await publish('a', 'old');
  const { name } = await core.backups.take();
  await publish('a', 'new');
  await publish('b', 'later');
  const stale = await core.backups.preview(name, author);
  expect(stale.configs).toEqual([
    { ...keyNamed('a'), outcome: 'changed' },
    { ...keyNamed('b'), outcome: 'deleted' },
  ]);
  await publish('b', 'edited');
  await expect(core.backups.restore(stale.id)).rejects.toMatchObject({ code: 'conflict', facts: { movedOn: 1 } });
  expect(contents()).toEqual({ a: 'new', b: 'edited' });

  const { id } = await core.backups.preview(name, author);
  await publish('c', 'after the preview');
  const { undo } = await core.backups.restore(id);
  expect(contents()).toEqual({ a: 'old', c: 'after the preview' });
  await publish('d', 'after the restore');
  await publish('a', 'edited');
  await expect(core.plans.undo(undo)).rejects.toMatchObject({ code: 'conflict' });
  await publish('a', 'old');
  await core.plans.undo(undo);
  expect(contents()).toEqual({ a: 'new', b: 'edited', c: 'after the preview', d: 'after the restore' });
});

test('a restore brings namespaces back with their names, and its undo removes those that are still unused', async () => {
  const { core, publish } = await open();
  for (const id of ['used', 'unused']) {
    await core.namespaces.create({ id, name: id.toUpperCase(), description: '' });
    await publish('a', 'x', { namespace: id });
  }
  const { name } = await core.backups.take();
  for (const id of ['used', 'unused']) await core.edits.removeNamespace(id);
  const names = () => core.namespaces.list().map((namespace) => namespace.name);
  const preview = await core.backups.preview(name, author);
  expect([preview.namespaces.sort(), names()]).toEqual([['unused', 'used'], ['public']]);
  const { undo } = await core.backups.restore(preview.id);
  expect(names()).toEqual(['public', 'UNUSED', 'USED']);
  await publish('b', 'x', { namespace: 'used' });
  await core.plans.undo(undo);
  expect(names()).toEqual(['public', 'USED']);
});

test('the preview of a restore equals the difference that it makes, and its undo takes that back', async () => {
  const dataIds = [...'abcd'];
  const changes = fc.array(
    fc.record({
      op: fc.constantFrom('publish', 'gray', 'stopGray', 'remove', 'draft'),
      dataId: fc.constantFrom(...dataIds),
      content: fc.constantFrom('1', '2'),
      description: fc.constantFrom('', 'described'),
    }),
    { maxLength: 10 },
  );
  const target = { name: 'g', priority: 1, rule: [{ label: 'zone', operator: 'in', values: ['east'] }] } as const;
  const property = fc.asyncProperty(changes, changes, async (earlier, later) => {
    const { core, configs, close } = await open();
    const make = (steps: typeof earlier) =>
      configs.edit(author, (editor) => {
        for (const { op, dataId, content, description } of steps) {
          const key = keyNamed(dataId);
          if (op === 'remove') editor.remove(key);
          else if (op === 'stopGray') editor.stopGray(key, target.name);
          else if (op === 'draft') editor.saveDraft(key, `draft ${content}`, '');
          else editor.publish({ ...key, content, details: { description }, gray: op === 'gray' ? target : undefined });
        }
      });
    const served = () =>
      dataIds.map((dataId) => {
        const { formal, grays = [], details } = configs.get(keyNamed(dataId)) ?? {};
        const texts = [formal, ...grays].map((release) => release && configs.text(release));
        return texts.some(Boolean) ? JSON.stringify([texts, details?.description ?? '']) : undefined;
      });
    const drafts = () => dataIds.map((dataId) => configs.get(keyNamed(dataId))?.draft?.md5);

    await make(earlier);
    const [backedUp, { name }] = [served(), await core.backups.take()];
    await make(later);
    const [before, draftsBefore] = [served(), drafts()];
    const preview = await core.backups.preview(name, author);
    expect(served()).toEqual(before);
    const { undo } = await core.backups.restore(preview.id);
    const after = served();
    const made = dataIds.flatMap((dataId, at) =>
      before[at] === after[at]
        ? []
        : { ...keyNamed(dataId), outcome: !before[at] ? 'created' : after[at] ? 'changed' : 'deleted' },
    );
    expect(preview.configs.toSorted((a, b) => a.dataId.localeCompare(b.dataId))).toEqual(made);
    expect(preview.counts.unchanged).toBe(after.filter((state, at) => state && state === before[at]).length);
    expect([after, drafts()]).toEqual([backedUp, draftsBefore]);
    await core.plans.undo(undo);
    expect([served(), drafts()]).toEqual([before, draftsBefore]);
    await close();
  });
  await fc.assert(property, { seed: 15, numRuns: 50 });
});
