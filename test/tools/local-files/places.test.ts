/** Which app and which server a folder belongs to. */
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eraOf, javaEnv } from '../../../server/client/layouts/index.ts';
import { SdkFiles } from '../../../server/tools/local-files/sdk-files.ts';
import { httpApp } from '../../support/apps.ts';
import { keyNamed, temporaryFolder } from '../../support/server.ts';
import { java25, namingJson, serverWithFiles, uuid, writeDatedFiles } from './support.ts';

const key = keyNamed('a');
const set = { action: 'set-failover', key, content: 'mine' } as const;
const folderOf = (serverAddr: string, tenant = '') =>
  `nacos/config/${javaEnv(eraOf({ sdk: 'java', version: '2.5.1' }), serverAddr, tenant)}_nacos`;
const snapshotIn = (serverAddr: string, tenant = '') =>
  `${folderOf(serverAddr, tenant)}/${tenant ? `snapshot-tenant/${tenant}` : 'snapshot'}/DEFAULT_GROUP/a`;

test('Java 2.5 and 3.x without a namespace each get their own folder, named after the app', async () => {
  const { api, server, home, short, publish, tool } = await serverWithFiles();
  const { address } = server;
  await publish('a', 'x');
  writeDatedFiles(home, { [snapshotIn(address)]: 'x', [snapshotIn(address, 'public')]: 'x' });
  const pathFor = async (sdk: string) => short((await api.files.preview.query({ ...set, sdk })).files[0]!.path);
  expect(await pathFor('java@2.5.1')).toBe(`${folderOf(address)}/data/config-data/DEFAULT_GROUP/a`);
  expect(await pathFor('java@3.2.1')).toBe(
    `${folderOf(address, 'public')}/data/config-data-tenant/public/DEFAULT_GROUP/a`,
  );

  await httpApp(server, 'orders', { 'client-version': '2.5.1' }).poll({ a: 'x' });
  await tool.files.apply({ ...set, sdk: 'java@3.2.1' });
  expect(await api.files.config.query(key)).toMatchObject({
    targets: [
      { readers: 'Java 3.0.0+', apps: [] },
      { readers: 'Java 2.5.0–2.x', apps: ['orders (java 2.5.1)'] },
    ],
    clients: [{ overridden: false }],
  });
  expect((await api.files.overrides.query()).first).toMatchObject([{ readers: 'Java 3.0.0+' }]);
});

test('two Go apps are told apart by their folders', async () => {
  const { api, home } = await serverWithFiles({
    'one/cache/config/a@@DEFAULT_GROUP@@': 'x',
    'two/cache/config/a@@DEFAULT_GROUP@@': 'y',
  });
  for (const name of ['one', 'two']) await api.files.addFolder.mutate({ folder: join(home, name) });
  const { targets } = await api.files.config.query(key);
  expect(targets.map(({ label }) => label)).toEqual([join(home, 'two/cache'), join(home, 'one/cache')]);
});

test('snapshots of servers that their folders do not name are neither outdated nor one source', async () => {
  const { api, problems, publish } = await serverWithFiles({
    [snapshotIn('team.corp:8848', uuid)]: 'team',
    [snapshotIn('test.corp:8848', uuid)]: 'test',
    [`cache/config/a@@DEFAULT_GROUP@@${uuid}`]: 'team',
  });
  await publish('a', 'mine', uuid);
  expect(await problems()).toEqual({});
  expect((await api.files.preview.query({ action: 'clear-snapshots', onlyOutdated: true })).files).toEqual([]);
  const { origins } = await api.files.recoverable.query({});
  expect(origins).toHaveLength(3);
  for (const origin of origins)
    expect((await api.files.recoverable.query({ origin })).rows).toMatchObject([{ rivals: 0 }]);
});

test('an app that lists this server and another is ours, and stale only with a value that we served', async () => {
  const { api, server, home, problems, publish } = await serverWithFiles();
  const snapshot = snapshotIn(`h:1,${server.address}`);
  await publish('a', 'old');
  await publish('a', 'new');
  writeDatedFiles(home, { [snapshot]: 'from the other' });
  expect([(await api.files.config.query(key)).places[0]?.otherServer, await problems()]).toEqual([false, {}]);
  writeDatedFiles(home, { [snapshot]: 'old' });
  expect(await problems()).toEqual({ [snapshot]: 'stale' });
});

test('the warning about emptied services names every version that obeys the written switches', async () => {
  const cache = JSON.stringify({ ...JSON.parse(namingJson('G@@a', 1)), dom: 'G@@a' });
  const { api } = await serverWithFiles({ 'nacos/naming/public/G%40%40a': cache });
  const readers = async (sdk?: string) =>
    (await api.files.preview.query({ action: 'switch', on: true, sdk })).warnings.map(({ values }) => values?.readers);
  expect([await readers(), await readers('java@1.4.8')]).toEqual([['Java ≤2.3.0'], ['Java ≤2.2.0']]);
});

test('a failover file in another case overrides exactly where the disk ignores case', async () => {
  const dev = folderOf('127.0.0.1:8848', 'dev');
  const { api, home } = await serverWithFiles({
    [`${java25}/snapshot/DEFAULT_GROUP/app.yaml`]: 'x',
    [`${java25}/data/config-data/default_group/App.yaml`]: 'mine',
    [`${dev}/data/config-data-tenant/DEV/DEFAULT_GROUP/app.yaml`]: 'mine',
  });
  const keys = [keyNamed('app.yaml'), keyNamed('app.yaml', 'dev')];
  const overrides = () => Promise.all(keys.map(async (each) => (await api.files.overrides.query(each)).failovers));
  if (!existsSync(join(home, 'nacos/CONFIG'))) {
    expect(await overrides()).toEqual([0, 0]);
    // Makes a case-sensitive disk answer as NTFS and APFS do.
    symlinkSync('config', join(home, 'nacos/CONFIG'), 'junction');
  }
  expect(await overrides()).toEqual([1, 1]);
  expect((await api.files.overrides.query()).first.map((each) => each.key)).toContainEqual(keys[0]);
  expect((await api.files.config.query(keys[0]!)).places).toMatchObject([
    { verdict: { online: { source: 'failover' } } },
  ]);
  expect((await api.files.preview.query({ action: 'clear-failover', key: keys[0]! })).files).toHaveLength(1);
});

test('on Windows a name with a colon gets no failover file', async () => {
  const files = new SdkFiles({ home: await temporaryFolder(), platform: 'win32' });
  await expect(files.apply({ ...set, key: keyNamed('app:v1'), sdk: 'java@2.5.1' })).rejects.toThrow('hidden stream');
  expect((await files.scan()).files).toEqual([]);
});
