import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { previewErasure } from '../../server/core/configs/erasure.ts';
import { serverState } from '../../server/tools/doctor/checks/server-state.ts';
import { Catalog } from '../../server/tools/search/catalog.ts';
import { openCore } from '../support/core.ts';
import { author, eventually, keyNamed, temporaryFolder } from '../support/server.ts';
import { CrashingDisk } from './crashing-disk.ts';

const mebibyte = 1024 * 1024;
const a = keyNamed('a');
const ports = { nacos: { status: () => ({ state: 'running' }) } };

test('the doctor reports a full database, erasing history makes room, and the file and its backups shrink', async () => {
  const dataDir = await temporaryFolder();
  const { core, configs, publish, contents, close } = await openCore({ dataDir, maxDatabaseBytes: 8 * mebibyte });
  const findings = () => [...serverState({ core, ports } as never)].map(({ kind }) => kind);
  const sizeOf = async (path: string) => (await stat(path)).size;
  for (const content of ['old', 'live']) await publish('kept', content);
  expect(findings()).toEqual([]);
  await publish('a', 'a'.repeat(7.5 * mebibyte));
  await configs.remove(a, author);
  await expect(publish('b', 'b'.repeat(mebibyte))).rejects.toThrow('confdesk erase-history');
  expect(findings()).toEqual(['database-nearly-full']);
  expect(await sizeOf((await core.backups.take()).path)).toBeGreaterThan(7 * mebibyte);

  const preview = await previewErasure(core, { onlyDeleted: true }, () => undefined);
  expect(preview.configs).toEqual([{ ...a, versions: 2, deleted: true }]);
  await core.plans.confirm(preview.id);
  await eventually(async () => expect(await sizeOf(join(dataDir, 'confdesk.sqlite'))).toBeLessThan(mebibyte / 4));
  expect(await sizeOf((await core.backups.take()).path)).toBeLessThan(mebibyte / 4);
  await publish('b', 'b'.repeat(mebibyte));
  expect([findings(), contents().kept]).toEqual([[], 'live']);
  await close();
  expect((await openCore({ dataDir })).history('kept')).toEqual(['live', 'old']);
});

test('an erasure is refused if a config has gained a version since its preview', async () => {
  const { core, publish, history } = await openCore();
  for (const content of '12') await publish('a', content);
  const { id } = await previewErasure(core, {}, () => undefined);
  await publish('a', '3');
  await expect(core.plans.confirm(id)).rejects.toMatchObject({ code: 'conflict' });
  expect(history('a')).toEqual(['3', '2', '1']);
});

test.each(['a checkpoint', 'a crash'])(
  'a name without history is dropped, and its versions still rise after %s',
  async (ending) => {
    const [dataDir, disk] = [resolve('/data'), new CrashingDisk()];
    let now = 2000;
    const first = await openCore({ dataDir, disk, now: () => now });
    await first.publish('a', 'x');
    await first.publish('restorable', 'x');
    await first.configs.edit(author, (editor) => {
      for (const key of [a, keyNamed('restorable')]) editor.remove(key);
      editor.saveDraft(keyNamed('draft'), 'x', '');
      editor.forgetHistory(a);
    });
    const { version } = first.configs.get(a)!;
    await first.store.cleanHistory();
    expect([...first.configs.all()].map(({ dataId }) => dataId)).toEqual(['restorable', 'draft']);

    now = 1000;
    if (ending === 'a checkpoint') await first.store.checkpoint({ backup: false });
    else expect((await first.publish('a', 'back')).version).toBeGreaterThan(version);
    const second = await openCore({ dataDir, disk: disk.afterPowerCut('nothing unflushed'), now: () => now });
    expect(second.configs.get(a) === undefined).toBe(ending === 'a checkpoint');
    expect((await second.publish('a', 'again')).version).toBeGreaterThan(version);
    expect(second.history('a')).toEqual(ending === 'a checkpoint' ? ['again'] : ['again', 'back']);
    expect([...second.configs.all()]).toHaveLength(3);
  },
);

test('a client that compares versions still hears of the delete of a dropped name', async () => {
  let now = 1000;
  const { core, store, configs, publish } = await openCore({ now: () => now });
  now = 2000;
  const { version, formal } = await publish('a', 'x');
  await configs.edit(author, (editor) => [editor.remove(a), editor.forgetHistory(a)]);
  await store.cleanHistory();
  const client = core.clients.arrive('app', () => ({ ip: '127.0.0.1', address: '127.0.0.1', labels: {} }) as never);
  const watcher = { client, watches: new Map(), wake: () => undefined };
  expect(core.hub.watch(watcher, a, a.namespace, formal!.md5, version)?.currentVersion).toBe(version + 1);
});

test('the tree lists a dropped name no more, and once if it returns', async () => {
  const { core, store, configs, publish } = await openCore();
  const catalog = new Catalog({ core } as never);
  const listed = async () => (await catalog.entries(a.namespace)).map(({ name }) => name);
  for (const dataId of 'ab') await publish(dataId, 'x');
  expect(await listed()).toEqual(['a', 'b']);
  await configs.edit(author, (editor) =>
    [a, keyNamed('b')].map((key) => [editor.remove(key), editor.forgetHistory(key)]),
  );
  await store.cleanHistory();
  await publish('b', 'back');
  await eventually(async () => expect(await listed()).toEqual(['b']));
});
