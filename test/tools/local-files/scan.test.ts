import { chmodSync, mkdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeReason } from '../../../server/model/messages/file-reasons.ts';
import { lookUp } from '../../../server/tools/local-files/look-up.ts';
import { httpApp } from '../../support/apps.ts';
import { http } from '../../support/http.ts';
import { asHttp } from '../../support/polaris.ts';
import { eventually, keyNamed, md5, temporaryFolder } from '../../support/server.ts';
import {
  changeFiles,
  java25,
  namingJson,
  serverWithFiles,
  stateOfFiles,
  switchName,
  uuid,
  writeDatedFiles,
} from './support.ts';

const hashed = `Config-fixed-${uuid}-121cce1757e57ebc65203fe997d90017_nacos`;

test('each folder scheme gives its config, its readers and, where it can, its server', async () => {
  // prettier-ignore
  const expected: Record<string, [string, string, string | null]> = {
    'nacos/config/fixed-nacos-1.corp_8848-dev_nacos/snapshot-tenant/dev/G/a': ['dev', 'Java 1.x', 'nacos-1.corp:8848'],
    'nacos/config/fixed-dev-a_1-b_2_nacos/snapshot-tenant/dev/G/a': ['dev', 'Java 2.1.0–2.4.x', 'a:1,b:2'],
    'nacos/config/fixed-localhost_8848_nacos/snapshot/G/a': ['public', 'Java 1.x, 2.1.0–2.4.x', 'localhost:8848'],
    'nacos/config/config_rpc_client_nacos/snapshot-tenant/dev/G/a': ['dev', 'Java 2.0.x', null],
    [`nacos/config/fixed-${uuid}-127.0.0.1_8848_nacos/snapshot-tenant/${uuid}/G/a`]: [uuid, 'Java 2.1.0–2.2.3', '127.0.0.1:8848'],
    [`${java25}/snapshot/G/a`]: ['public', 'Java 2.5.0–2.x', '127.0.0.1:8848'],
    [`nacos/config/${hashed}/snapshot-tenant/${uuid}/G/a`]: [uuid, 'Java 2.5.0+', '127.0.0.1:8848'],
    [`nacos/config/${hashed.replace('121c', '0000')}/snapshot-tenant/${uuid}/G/a`]: [uuid, 'Java 2.5.0+', null],
    'nacos/config/Config-fixed-public-h_1_nacos/snapshot-tenant/public/G/a': ['public', 'Java 3.0.0+', 'h:1'],
    'nacos/config/Config-custom-ep_8080_nacos_serverlist_dev_nacos/snapshot-tenant/dev/G/a': ['dev', 'Java 2.5.0+', null],
    'cache/config/a@@G@@': ['public', 'Go', null],
    'nacos/cache/config/a@@G@@dev': ['dev', 'Python 2.0.0+', null],
    'nacos-data/snapshot/a+G+': ['public', 'Python 1.x', null],
    '.node-diamond-client-cache/snapshot/config/CURRENT_UNIT/default_tenant/G/a': ['public', 'Node.js', null],
  };
  const { list } = await serverWithFiles({
    ...Object.fromEntries(Object.keys(expected).map((path) => [path, '值=1'])),
    'nacos/cache/config/encrypted-data-key/a@@G@@dev': '',
    'nacos/data/naming/data/public/of-a-nacos-server': 'x',
    'documents/config/a@@G@@': 'not under an SDK folder',
  });
  const files = await list();
  expect(Object.fromEntries(files.map((file) => [file.path, [file.namespace, file.readers, file.serverAddr]]))).toEqual(
    expected,
  );
  for (const file of files)
    expect(file).toMatchObject({ kind: 'snapshot', group: 'G', dataId: 'a', md5: md5('值=1'), problems: [] });
});

test('a Polaris backup gives the config inside it', async () => {
  const { list } = await serverWithFiles({
    'polaris/backup/config/config#default#g#dir%2Fa+b.yaml.json': JSON.stringify({
      SourceContent: 'a: 1',
      Encrypted: false,
    }),
    'polaris/backup/config/prod#g#b.yaml': "content: '123'\nmd5: x\nversion: 3\n",
    'polaris/backup/config/prod#g#b.yaml.lock': '',
  });
  expect(await list()).toMatchObject([
    { sdk: 'polaris-go', namespace: 'default', dataId: 'dir/a b.yaml', md5: md5('a: 1') },
    { sdk: 'polaris-java', namespace: 'prod', dataId: 'b', md5: md5('123') },
  ]);
});

test.skipIf(process.platform === 'win32')('bad files are listed with a reason, and nothing is changed', async () => {
  const at = `${java25}/snapshot/G`;
  const { home, problems, list } = await serverWithFiles({
    [`${at}/good`]: 'x',
    [`${at}/binary`]: Buffer.from([0x50, 0x4b, 0, 1]),
    [`${at}/cut`]: Buffer.from('值').subarray(0, 2),
    [`${at}/empty`]: '',
    [`${at}/huge`]: '',
    [`${at}/good copy`]: 'x',
    [`${java25}/encrypted-data-key/snapshot/G/good`]: 'key',
    [`${java25}/encrypted-data-key/snapshot/G/gone`]: 'key',
    'nacos/naming/public/G%40%40half': namingJson('half', 1).slice(0, 40),
    'nacos/naming/public/G%40%40latin': Buffer.from(namingJson('café', 1), 'latin1'),
    'polaris/backup/config/config#n#g#f.json': '{"SourceCont',
  });
  truncateSync(join(home, at, 'huge'), 3e9);
  symlinkSync('self', join(home, at, 'self'));
  symlinkSync('nowhere', join(home, at, 'broken'));
  symlinkSync('..', join(home, java25, 'snapshot/up'));
  symlinkSync('/dev/null', join(home, at, 'device'));
  const before = stateOfFiles(home);

  expect(await problems()).toEqual({
    [`${at}/binary`]: 'binary',
    [`${at}/cut`]: 'binary',
    [`${at}/empty`]: 'half-written',
    [`${at}/huge`]: 'huge',
    [`${at}/good copy`]: 'stray',
    [`${at}/self`]: 'link-loop',
    [`${at}/broken`]: 'broken-link',
    [`${at}/device`]: 'special',
    [`${java25}/snapshot/up`]: 'link-loop',
    [`${java25}/encrypted-data-key/snapshot/G/gone`]: 'orphan-key',
    'nacos/naming/public/G%40%40half': 'half-written',
    'nacos/naming/public/G%40%40latin': 'other-charset',
    'polaris/backup/config/config#n#g#f.json': 'half-written',
  });
  expect((await list()).find(({ dataId }) => dataId === 'good')).toMatchObject({
    md5: md5('x'),
    dataKey: expect.any(String),
  });
  expect(stateOfFiles(home)).toEqual(before);
});

test.skipIf(process.platform === 'win32')('unreadable files and folders are listed too', async () => {
  const { home, problems } = await serverWithFiles({
    [`${java25}/snapshot/G/a`]: 'x',
    [`${java25}/snapshot/H/a`]: 'x',
  });
  const locked = [`${java25}/snapshot/G/a`, `${java25}/snapshot/H`];
  for (const path of locked) chmodSync(join(home, path), 0);
  // Root can read anything, so under root the scan runs as nobody.
  const ownId = process.geteuid!();
  chmodSync(home, 0o755);
  process.seteuid!(ownId || 65534);
  const found = await problems().finally(() => process.seteuid!(ownId));
  for (const path of locked) chmodSync(join(home, path), 0o700);
  expect(found).toEqual(Object.fromEntries(locked.map((path) => [path, 'unreadable'])));
});

test('failover files that would mislead are marked, and only those that count are overrides', async () => {
  const dev = 'nacos/config/Config-fixed-dev-127.0.0.1_8848_nacos';
  const old = 'nacos/config/fixed-127.0.0.1_8848-dev_nacos/data/config-data-tenant/dev/G/a';
  const { home, problems, tool, short } = await serverWithFiles({
    [`${dev}/snapshot-tenant/dev/G/a`]: 'x',
    [`${dev}/data/config-data/G/a`]: 'y',
    [`${dev}/data/config-data-tenant/dev/a`]: 'y',
    [`${dev}/data/config-data-tenant/dev/G/a.txt`]: 'y',
    [`${dev}/data/config-data-tenant/dev/G/bom`]: '\uFEFFy',
    [`${dev}/data/config-data-tenant/dev/G/empty`]: '',
    [`${dev}/data/config-data-tenant/dev/G/off~disabled`]: 'y',
    [old]: 'y',
    'cache/config/a@@G@@': 'x',
    'cache/config/a@@G@@_failover': '',
  });
  mkdirSync(join(home, dev, 'data/config-data-tenant/dev/G/folder'));
  expect(await problems()).toEqual({
    [`${dev}/data/config-data/G/a`]: 'wrong-namespace',
    [`${dev}/data/config-data-tenant/dev/a`]: 'stray',
    [`${dev}/data/config-data-tenant/dev/G/a.txt`]: 'extra-extension',
    [`${dev}/data/config-data-tenant/dev/G/bom`]: 'bom',
    [`${dev}/data/config-data-tenant/dev/G/empty`]: 'empty-overrides',
    [`${dev}/data/config-data-tenant/dev/G/folder`]: 'folder-stalls',
    [old]: 'unused-folder',
    'cache/config/a@@G@@_failover': 'empty-ignored',
  });
  expect((await tool.overrides()).map(({ path }) => short(path).split('/').at(-1)).sort()).toEqual([
    'a',
    'a.txt',
    'bom',
    'empty',
  ]);
});

test("snapshots are compared with this server, unless they are another's", async () => {
  const { home, server, publish, problems, api } = await serverWithFiles();
  const ours = `nacos/config/Config-fixed-localhost_${server.port}_nacos/snapshot/DEFAULT_GROUP`;
  await Promise.all(['same', 'stale', 'deleted'].map((dataId) => publish(dataId, 'new')));
  await api.configs.remove.mutate(keyNamed('deleted'));
  writeDatedFiles(home, {
    [`${ours}/same`]: 'new',
    [`${ours}/stale`]: 'old',
    'nacos/config/Config-fixed-nacos.corp_8848_nacos/snapshot/DEFAULT_GROUP/stale': 'old',
    'cache/config/deleted@@DEFAULT_GROUP@@': 'new',
    'cache/config/never-here@@DEFAULT_GROUP@@': 'old',
  });
  expect(await problems()).toEqual({ [`${ours}/stale`]: 'stale', 'cache/config/deleted@@DEFAULT_GROUP@@': 'deleted' });
});

test('a config shows which value each connected app reported, and whose SDK is overridden', async () => {
  const { home, server, publish, api } = await serverWithFiles();
  await publish('a', 'new');
  writeDatedFiles(home, { [`nacos/config/fixed-127.0.0.1_${server.port}_nacos/snapshot/DEFAULT_GROUP/a`]: 'old' });
  await httpApp(server, 'current').poll({ a: 'new' });
  await httpApp(server, 'behind', { 'client-version': '2.2.3' }).poll({ a: 'old' });
  await httpApp(server, 'elsewhere', { 'client-version': '2.5.1' }).poll({ a: 'old' });
  await changeFiles(api, { request: { action: 'set-failover', key: keyNamed('a'), content: 'mine' } });
  expect(await api.files.config.query(keyNamed('a'))).toMatchObject({
    clients: [
      { standing: 'current', overridden: true },
      { standing: 'behind', matches: 'snapshot', overridden: true },
      { standing: 'behind', overridden: false },
    ],
    places: [{ verdict: { online: { source: 'failover' } } }],
  });
});

test("what an app reported is matched only to a file of that app's SDK, version and server", async () => {
  const { home, server, publish, api } = await serverWithFiles();
  await publish('a', 'new');
  writeDatedFiles(home, {
    [`nacos/config/Config-fixed-127.0.0.1_${server.port}_nacos/snapshot/DEFAULT_GROUP/a`]: 'java',
    'nacos/config/Config-fixed-nacos.corp_8848_nacos/snapshot/DEFAULT_GROUP/a': 'corp',
    'cache/config/a@@DEFAULT_GROUP@@': 'go',
  });
  const go = 'Nacos-Go-Client:v2.3.2';
  const reports = [
    ['2.5.1', 'java', 'snapshot'],
    [go, 'go', 'snapshot'],
    [go, 'java', undefined],
    ['2.5.1', 'go', undefined],
    ['1.4.8', 'java', undefined],
    ['2.5.1', 'corp', undefined],
  ] as const;
  for (const [index, [version, held]] of reports.entries())
    await httpApp(server, `app${index}`, { 'client-version': version }).poll({ a: held });
  const { clients } = await api.files.config.query(keyNamed('a'));
  expect(clients.map(({ standing, matches }) => [standing, matches])).toEqual(
    reports.map(([, , matches]) => ['behind', matches]),
  );
});

test("what a Polaris app reported is matched to its own backup, and Nacos's failover file does not override it", async () => {
  const files = {
    'cache/config/a@@DEFAULT_GROUP@@_failover': 'old',
    'polaris/backup/config/config#default#DEFAULT_GROUP#a.json': '{"SourceContent":"old"}',
  };
  const { server, publish, api } = await serverWithFiles(files, { polarisPort: 0 });
  await publish('a', 'old');
  const tags = [{ key: 'CLIENT_VERSION', value: 'v2.1.0' }];
  const file = { namespace: 'default', group: 'DEFAULT_GROUP', fileName: 'a', tags };
  const call = (name: string, message: object) => {
    const { method, path, body } = asHttp(name, message);
    return http(server.polarisPort!, method, path, { body, headers: { 'user-agent': 'grpc-go/1.60.0' } });
  };
  const { version, md5 } = (await call('GetConfigFile', file)).json.configFile;
  await publish('a', 'new');
  await call('WatchConfigFiles', { watchFiles: [{ ...file, version, md5 }] });
  expect((await api.files.config.query(keyNamed('a'))).clients).toMatchObject([
    { sdk: 'go 2.1.0', standing: 'behind', matches: 'snapshot', overridden: false },
  ]);
});

test('naming files that break a scan, or that apps have not loaded, are marked', async () => {
  const at = 'nacos/naming/public';
  const { problems } = await serverWithFiles({
    [`${at}/G%40%40a`]: namingJson('G@@a', 1),
    [`${at}/failover/G%40%40a`]: namingJson('a', 1),
    [`${at}/failover/G@@pretty`]: JSON.stringify(JSON.parse(namingJson('pretty', 1)), null, 2),
    [`${at}/failover/G@@none`]: namingJson('none'),
    [`${at}/failover/G@@loaded`]: namingJson('loaded', 1),
    [`${at}/failover/.DS_Store`]: 'x',
    [`${at}/failover${switchName}`]: '1',
    [`${at}/failover/G@@late`]: namingJson('late', 1),
    'nacos/naming/dev/G%40%40a': namingJson('G@@a', 1),
    [`nacos/naming/dev/failover/${switchName}`]: '1',
    [`nacos/naming/test/failover/${switchName}`]: '\uFEFF1',
  });
  expect(await problems()).toEqual({
    [`${at}/failover/G%40%40a`]: 'ends-scan',
    [`${at}/failover/G@@pretty`]: 'pretty-printed',
    [`${at}/failover/G@@none`]: 'no-instances',
    [`${at}/failover/.DS_Store`]: 'stray,ends-scan',
    [`${at}/failover/G@@late`]: 'newer-than-switch',
    [`nacos/naming/dev/failover/${switchName}`]: 'switch-misplaced',
    [`nacos/naming/test/failover/${switchName}`]: 'switch-garbled',
  });
});

test('once asked, it announces changes on disk, also in an added folder', async () => {
  const { server, api } = await serverWithFiles();
  const app = await temporaryFolder();
  await api.files.addFolder.mutate({ folder: app });
  expect((await api.files.overrides.query()).failovers).toBe(0);

  const failover = join(app, 'nacos-data/data/a+G+');
  const changes = [
    () => writeDatedFiles(app, { 'nacos-data/data/a+G+': '1' }),
    () => writeFileSync(failover, '2'),
    () => rmSync(failover),
  ];
  for (const change of changes) {
    const topics: string[] = [];
    const stop = server.core.changes.subscribe((topic) => topics.push(topic));
    change();
    await eventually(() => expect(topics).toContain('files'));
    stop();
  }
  await expect(api.files.addFolder.mutate({ folder: 'relative' })).rejects.toThrow(/full path/);
});

test.each([
  ['java', '2.5.1', { [`${java25}/data/config-data/G/a`]: '' }, 'failover', 'failover'],
  ['java', '3.2.1', { [`${java25}/data/config-data/G/a`]: 'y' }, 'server', 'nothing'],
  ['java', '2.5.1', { [`${java25}/snapshot/G/a`]: 'x' }, 'server', 'snapshot'],
  ['go', '2.3.5', { 'cache/config/a@@G@@_failover': '', 'cache/config/a@@G@@': 'x' }, 'server', 'snapshot'],
  ['python', '3.2.0', { 'nacos/cache/config/a@@G@@': 'x' }, 'server', 'nothing'],
] as const)('%s %s with %j uses %s online and %s offline', async (sdk, version, files, online, offline) => {
  const home = await temporaryFolder();
  writeDatedFiles(home, files);
  const answer = lookUp({ home, sdk: { sdk, version }, serverAddr: '127.0.0.1:8848', key: keyNamed('a', '', 'G') });
  expect([answer.online.source, answer.offline.source]).toEqual([online, offline]);
  if (offline !== 'nothing') expect(describeReason(answer.offline.reason)).toContain(answer.paths[offline]);
});

test('files made to be slow to parse do not hold up a scan', async () => {
  const { problems } = await serverWithFiles({
    'nacos/naming/public/failover/G@@a': namingJson('a', 1).replace('{', `{${' '.repeat(1e6)}\n`),
    'polaris/backup/config/prod#g#b.yaml': Array.from({ length: 2e5 }, (_, index) => `k${index}: 1\n`).join(''),
  });
  expect(Object.values(await problems())).toEqual(['pretty-printed', 'half-written']);
});
