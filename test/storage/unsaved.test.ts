/** Rows reach SQL some time after their write. When that happens must show nowhere. */
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordsOf } from '../../server/model/messages/message.ts';
import { releasedMigrations } from '../../server/storage/embedded/schema.ts';
import { Sql } from '../../server/storage/embedded/sql.ts';
import { seed, setting } from '../reliability/support.ts';
import { openCore } from '../support/core.ts';
import { author, eventually, keyNamed } from '../support/server.ts';
import { CrashingDisk } from './crashing-disk.ts';

type Running = Awaited<ReturnType<typeof openCore>>;

const dataDir = resolve('/data');
const names = ['a', 'b'];
const keys = names.map((dataId) => keyNamed(dataId));
const name = fc.constantFrom(...names);
// Few texts, so that versions, drafts and configs share them.
const text = fc.constantFrom('x', 'y', 'z');
const steps = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constant('publish'), name, text) },
    fc.tuple(fc.constantFrom('saveDraft', 'discardDraft', 'remove', 'forgetHistory'), name, text),
    fc.tuple(fc.constant('checkpoint')),
    { weight: 2, arbitrary: fc.tuple(fc.constant('save'), fc.nat(5)) },
  ),
  { maxLength: 40, size: 'max' },
);

async function take({ store, configs, publish }: Running, [step, dataId, content]: any) {
  if (step === 'publish') await publish(dataId, content);
  else if (step === 'checkpoint') await store.checkpoint({ backup: false });
  else if (step === 'saveDraft')
    await configs.edit(author, (editor) => editor.saveDraft(keyNamed(dataId), content, ''));
  else if (step !== 'save') await configs.edit(author, (editor: any) => editor[step](keyNamed(dataId)));
  // The first may be one that the step began.
  await store.cleanHistory();
  await store.cleanHistory();
}

const view = ({ configs }: Running) =>
  keys.map((key) => ({
    draft: configs.get(key)?.draft && configs.text(configs.get(key)!.draft!),
    history: configs.history(key).map(({ id }) => [configs.revision(id), configs.text(configs.revision(id)!)]),
    length: configs.historyLength(key),
    page: configs.history(key, 2, 1),
  }));

async function contentUses({ store }: Running) {
  const sql = await Sql.open(store.state.export());
  const held = `SELECT hash FROM revisions UNION ALL SELECT json ->> '$.draft.hash' FROM configs`;
  const wanted = sql.rows(`SELECT hash, count(*) FROM (${held}) WHERE hash NOT NULL GROUP BY hash ORDER BY hash`);
  const stored = sql.rows('SELECT hash, uses FROM contents ORDER BY hash');
  sql.close();
  return { wanted, stored };
}

test('a store that saves at random moments shows what one that saves at once does', async () => {
  const options = { dataDir, now: () => 1, retention: { maxAgeMs: 1, budgetBytes: 0, keptPerConfig: 2 } };
  const property = fc.asyncProperty(steps, async (taken) => {
    const [lazy, eager] = [
      await openCore({ ...options, disk: new CrashingDisk() }),
      await openCore({ ...options, disk: new CrashingDisk() }),
    ];
    for (const step of taken) {
      await take(lazy, step);
      await take(eager, step);
      eager.store.state.saveAll();
      const saving = lazy.store.state.save();
      for (let left = step[0] === 'save' ? step[1] : 0; left > 0; left--) saving.next();
      expect(view(lazy)).toEqual(view(eager));
    }
    const { wanted, stored } = await contentUses(lazy);
    expect(stored).toEqual(wanted);
    await Promise.all([lazy.close(), eager.close()]);
  });
  await fc.assert(property, { seed, numRuns: setting('PROPERTY_RUNS', 60) });
});

test('a version keeps its id through a crash, also after the newest were erased', async () => {
  const disk = new CrashingDisk();
  const running = await openCore({ dataDir, disk });
  await running.publish('a', '1');
  await running.publish('b', '1');
  await running.configs.edit(author, (editor) => [editor.remove(keyNamed('b')), editor.forgetHistory(keyNamed('b'))]);
  await running.store.checkpoint({ backup: false });
  await running.publish('a', '2');
  expect(view(await openCore({ dataDir, disk: disk.afterPowerCut('everything') }))).toEqual(view(running));
});

test('rows are saved once writes pause', async () => {
  const { store, publish } = await openCore();
  await publish('a', 'x');
  expect(store.state.contents.unsavedBytes).toBe(1);
  await eventually(() => expect(store.state.contents.unsavedBytes).toBe(0));
});

test('a row that SQL cannot take makes the store read-only, and the journal is kept', async () => {
  const disk = new CrashingDisk();
  const refuseRows = "CREATE TRIGGER refuse BEFORE INSERT ON contents BEGIN SELECT RAISE(FAIL, 'out of memory'); END";
  const migrations = [...releasedMigrations, refuseRows];
  const { store, publish, close } = await openCore({ dataDir, disk, migrations });
  const checkpoint = await disk.read(join(dataDir, 'confdesk.sqlite'));
  await publish('a', 'acknowledged');
  await eventually(() => expect(wordsOf(store.readOnlyReason!)).toContain('could not take'));
  await expect(publish('a', 'later')).rejects.toMatchObject({ code: 'read-only' });
  await close();
  expect(await disk.read(join(dataDir, 'confdesk.sqlite'))).toEqual(checkpoint);
  const mended = await openCore({ dataDir, disk, migrations: [...migrations, 'DROP TRIGGER refuse'] });
  expect(mended.contents()).toEqual({ a: 'acknowledged' });
});
