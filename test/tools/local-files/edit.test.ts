import { chmodSync, mkdirSync, readdirSync, readlinkSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConfdeskError } from '../../../server/model/errors.ts';
import { SdkFiles } from '../../../server/tools/local-files/sdk-files.ts';
import { author, keyNamed, temporaryFolder } from '../../support/server.ts';
import {
  changeFiles,
  java25,
  namingJson,
  restored,
  serverWithFiles,
  stateOfFiles,
  switchName,
  writeDatedFiles,
} from './support.ts';

const key = keyNamed('a', 'public', 'G');
const snapshot = `${java25}/snapshot/G/a`;
const failover = `${java25}/data/config-data/G/a`;
const set = { action: 'set-failover', key, content: 'mine' } as const;
const codes = (reasons: readonly { code: string }[]) => reasons.map(({ code }) => code);
const posixOnly = test.skipIf(process.platform === 'win32');

test('an override goes where the snapshot was written last, after a preview that changes nothing', async () => {
  const old = 'nacos/config/fixed-127.0.0.1_8848_nacos/snapshot/G/a';
  const { api, home, short, textAt } = await serverWithFiles({ [old]: 'x', [snapshot]: 'x' });
  const before = stateOfFiles(home);
  const preview = await api.files.preview.query(set);
  expect(preview.files.map(({ path, change }) => [short(path), change])).toEqual([[failover, 'create']]);
  expect(codes([...preview.effects, ...preview.warnings])).toEqual([
    'read-sees',
    'listener-while-in-sync',
    'other-place',
  ]);
  expect(stateOfFiles(home)).toEqual(before);

  await api.files.change.mutate({ plan: preview.plan! });
  expect(textAt(failover)).toBe('mine');
  await expect(api.files.change.mutate({ plan: preview.plan! })).rejects.toThrow(/already confirmed/);
});

test('what a running listener will do is told for each version that fits', async () => {
  const { api } = await serverWithFiles({ 'nacos/config/fixed-h_1_nacos/snapshot/G/a': 'x' });
  expect((await api.files.preview.query(set)).effects.slice(1)).toEqual([
    { code: 'listener-next-poll', values: { readers: 'Java 1.x' } },
    { code: 'listener-never', values: { readers: 'Java 2.1.0–2.2.x' } },
    { code: 'listener-while-in-sync', values: { readers: 'Java 2.3.0–2.4.x' } },
  ]);
  await expect(api.files.preview.query({ ...set, key: { ...key, namespace: 'dev' } })).rejects.toThrow(
    /Name the version/,
  );
  await expect(api.files.preview.query({ ...set, sdk: 'node@2.6.3' })).rejects.toThrow(/has no failover files/);
});

test('every change can be undone after a restart, back to the same bytes and times', async () => {
  const dataDir = await temporaryFolder();
  const first = await serverWithFiles(
    { [snapshot]: 'x', [`${java25}/encrypted-data-key/snapshot/G/a`]: 'k', [failover]: 'y\r\n' },
    { dataDir },
  );
  const { home } = first;
  const path = join(home, failover);
  const states = [];
  for (const request of [
    { action: 'edit', path, content: 'edited' },
    { action: 'toggle', path },
    { action: 'toggle', path: `${path}~disabled` },
    { ...set, dataKey: 'secret' },
    { action: 'remove', paths: [path] as string[] },
    { action: 'clear-snapshots' },
  ] as const) {
    states.unshift(stateOfFiles(home));
    await changeFiles(first.api, { request });
    expect(stateOfFiles(home)).not.toEqual(states[0]);
  }
  expect(stateOfFiles(home)).toEqual({});
  await first.server.close();

  const { api } = await serverWithFiles({}, { dataDir, sdkHome: home });
  for (const [index, { id }] of (await api.files.changes.query()).entries()) {
    await api.files.undo.mutate({ id });
    expect(stateOfFiles(home)).toEqual(restored(states[index]));
  }
  expect(stateOfFiles(home)).toEqual(restored(states.at(-1)!));
});

test('an undo never overwrites what was written since', async () => {
  const { api, home, textAt } = await serverWithFiles({ [snapshot]: 'x', [`${snapshot}2`]: 'x' });
  const id = (await changeFiles(api, { request: set }))!;
  writeFileSync(join(home, failover), 'by hand');
  await expect(api.files.undo.mutate({ id })).rejects.toThrow(/was changed since/);
  expect(textAt(failover)).toBe('by hand');

  const cleared = (await changeFiles(api, { request: { action: 'clear-snapshots' } }))!;
  writeFileSync(join(home, snapshot), 'fetched again');
  await api.files.undo.mutate({ id: cleared });
  expect([textAt(snapshot), textAt(`${snapshot}2`)]).toEqual(['fetched again', 'x']);
});

test('an empty folder at the failover path is replaced, and a full one is left alone', async () => {
  const { api, home, textAt } = await serverWithFiles({ [snapshot]: 'x', [`${failover}2/inside`]: 'x' });
  mkdirSync(join(home, failover));
  await changeFiles(api, { request: set });
  expect(textAt(failover)).toBe('mine');
  await expect(changeFiles(api, { request: { ...set, key: { ...key, dataId: 'a2' } } })).rejects.toThrow(
    /folder with files/,
  );
});

test('no name leads a write outside its root', async () => {
  const outer = await temporaryFolder();
  const root = join(outer, 'a/b/c/d/e/f/g/h/root');
  mkdirSync(root, { recursive: true });
  const files = new SdkFiles({ home: root, root });
  const name = fc.oneof(
    fc.constant('ok'),
    fc.string({ unit: fc.constantFrom('..', '../../..', '/', '\\', '.', 'a', ':', '\0', '%2F'), maxLength: 4 }),
  );
  const sdk = fc.constantFrom('java@1.4.8', 'java@2.5.1', 'go@2.3.5', 'python@1.0.0');
  let written = 0;
  await fc.assert(
    fc.asyncProperty(name, name, name, name, sdk, async (namespace, group, dataId, serverAddr, sdk) => {
      const instances = [{ ip: '127.0.0.1', port: 1 }] as any;
      for (const request of [
        { ...set, key: { namespace: namespace || 'public', group, dataId }, sdk, serverAddr },
        { action: 'set-instances', namespace, name: { group, service: dataId }, instances } as const,
      ]) {
        await files.apply(request).then(
          () => written++,
          (error) => expect(error).toBeInstanceOf(ConfdeskError),
        );
      }
    }),
    { seed: 6, numRuns: 60 },
  );
  expect(written).toBeGreaterThan(10);
  expect(Object.keys(stateOfFiles(outer)).filter((path) => !join(outer, path).startsWith(join(root, '/')))).toEqual([]);
});

posixOnly('no link leads a write outside its root', async () => {
  const outside = await temporaryFolder();
  writeDatedFiles(outside, { target: 'theirs', 'config-data/G/b': 'theirs' });
  const before = stateOfFiles(outside);
  const other = 'nacos/config/Config-fixed-h_1_nacos';
  const { api, home, textAt } = await serverWithFiles({
    [`${other}/snapshot/G/b`]: 'x',
    [snapshot]: 'x',
    [`${failover}2`]: 'x',
  });
  symlinkSync(outside, join(home, other, 'data'));
  symlinkSync(join(outside, 'target'), join(home, failover));
  symlinkSync(join(outside, 'not-yet'), join(home, java25, 'data/config-data/H'));

  for (const request of [
    { ...set, key: { ...key, dataId: 'b' } },
    { action: 'remove' as const, paths: [join(home, other, 'data/config-data/G/b')] },
    { ...set, key: { ...key, group: 'H' }, serverAddr: '127.0.0.1:8848' },
    { action: 'edit' as const, path: join(outside, 'target'), content: 'x' },
  ]) {
    await expect(changeFiles(api, { request })).rejects.toThrow(
      /outside the SDK folders|leads nowhere|not an SDK's file/,
    );
  }
  const id = (await changeFiles(api, { request: set }))!;
  expect(textAt(failover)).toBe('mine');
  await api.files.undo.mutate({ id });
  expect(readlinkSync(join(home, failover))).toBe(join(outside, 'target'));
  expect(stateOfFiles(outside)).toEqual(before);
});

const naming = 'nacos/naming/public';
const [beside, inside] = [`${naming}/failover${switchName}`, `${naming}/failover/${switchName}`];

test.each([
  ['java@1.4.8', [beside]],
  ['java@2.2.3', [beside, inside]],
  ['java@2.5.1', [inside]],
])('the switch of %s is written where it looks, each time with a later second', async (sdk, paths) => {
  const { api, home, short, textAt, tool } = await serverWithFiles();
  let last = 0;
  const expectSwitch = async (text: string) => {
    expect(
      Object.keys(stateOfFiles(home))
        .map((path) => short(join(home, path)))
        .sort(),
    ).toEqual([...paths].sort());
    for (const path of paths) expect(textAt(path)).toBe(text);
    const second = Math.floor(statSync(join(home, paths.at(-1)!)).mtimeMs / 1000);
    expect(second).toBeGreaterThan(last);
    last = second;
    expect(await tool.overrides()).toHaveLength(Number(text));
  };
  await changeFiles(api, { request: { action: 'switch', on: true, sdk } });
  await expectSwitch('1');
  const id = (await changeFiles(api, { request: { action: 'switch', on: false } }))!;
  await expectSwitch('0');
  await api.files.undo.mutate({ id });
  await expectSwitch('1');
});

test('switching on lists the services that would be emptied, fills them, and tidies what would break', async () => {
  const { api, server, home, textAt, problems } = await serverWithFiles({
    [`${naming}/G%40%40cached`]: namingJson('G@@cached', 1),
    [`${naming}/G%40%40backed`]: namingJson('G@@backed', 2),
    [`${naming}/failover/G%40%40backed`]: namingJson('G@@backed', 3),
    [`${naming}/failover/G@@pretty`]: JSON.stringify(JSON.parse(namingJson('pretty', 4)), null, 2),
    [`${naming}/failover/notes.txt`]: 'keep me',
  });
  const on = { action: 'switch', on: true } as const;
  const emptied = async (request: object) =>
    (await api.files.preview.query({ ...on, ...request })).warnings.map(({ values }) => values?.service);
  expect(await emptied({})).toEqual(['G@@cached']);
  expect(await emptied({ sdk: 'java@2.5.1' })).toEqual([]);
  expect(await emptied({ fillFrom: 'cache' })).toEqual([]);
  expect(await emptied({ fillFrom: 'registry' })).toEqual(['G@@cached']);

  const instance = {
    ip: '127.0.0.1',
    port: 9,
    cluster: 'c',
    weight: 1,
    healthy: true,
    enabled: true,
    ephemeral: true,
    metadata: { zone: '东' },
  };
  await server.core.registry.register({ namespace: 'public', group: 'G', name: 'cached' }, instance, {
    address: '127.0.0.1',
  });
  await changeFiles(api, { request: { ...on, fillFrom: 'registry' } });
  const hosts = (name: string) => JSON.parse(textAt(`${naming}/failover/G@@${name}`)).hosts;
  expect(['cached', 'backed', 'pretty'].map(hosts)).toMatchObject([
    [{ port: 9, clusterName: 'c', metadata: { zone: '东' } }],
    [{ port: 3 }],
    [{ port: 4 }],
  ]);
  expect(textAt(`${naming}/failover/G@@cached`)).toMatch(/^[ -~]+$/);
  expect(readdirSync(join(home, naming, 'set-aside'))).toHaveLength(2);
  expect([beside, inside].map(textAt)).toEqual(['1', '1']);
  expect(await problems()).toEqual({});

  const switchedAt = statSync(join(home, beside)).mtimeMs;
  await changeFiles(api, {
    request: {
      action: 'set-instances',
      name: { group: 'G', service: 'new' },
      instances: [{ ip: '127.0.0.1', port: 5 }],
    },
  });
  expect(statSync(join(home, beside)).mtimeMs).toBeGreaterThan(switchedAt);
  expect(await problems()).toEqual({});
});

test('recovery offers the newest snapshot of each config, and publishes all of the chosen or none', async () => {
  const { api, server, home, publish, contentOf } = await serverWithFiles({
    'cache/config/a@@G@@': 'older',
    'cache/config/not-found@@G@@': '',
    [snapshot]: '\uFEFFnewest\r\n',
    [`${java25}/encrypted-data-key/snapshot/G/a`]: 'a2V5',
    [`${snapshot}-differs`]: 'theirs',
    [`${snapshot}-deleted`]: 'theirs',
    [failover]: 'an override is not a snapshot',
    'polaris/backup/config/config#default#G#p.json': '{"SourceContent":"polaris"}',
  });
  await publish('a-differs', 'mine', 'public', 'G');
  await publish('a-deleted', 'mine', 'public', 'G');
  await server.core.configs.remove({ ...key, dataId: 'a-deleted' }, author);

  const go = `Go · ${join(home, 'cache')}`;
  const { rows, origins, unusable } = await api.files.recoverable.query({});
  expect(rows.map(({ dataId, status, rivals }) => `${dataId} ${status} ${rivals}`)).toEqual([
    'a new 1',
    'a-deleted deleted 0',
    'a-differs differs 0',
    'p new 0',
  ]);
  expect([origins, unusable]).toEqual([
    ['127.0.0.1:8848', go, `Polaris Go · ${join(home, 'polaris/backup/config')}`],
    1,
  ]);
  expect((await api.files.recoverable.query({ origin: go })).rows.map(({ path }) => path)).toEqual([
    join(home, 'cache/config/a@@G@@'),
  ]);

  await publish('a-differs', 'mine again', 'public', 'G');
  await expect(api.files.recover.mutate([...rows])).rejects.toThrow(/changed since you looked/);
  expect(contentOf('a', 'public', 'G')).toBeUndefined();
  await api.files.recover.mutate(rows.filter(({ status }) => status === 'new'));
  expect(['a', 'p'].map((dataId) => contentOf(dataId, 'public', 'G'))).toEqual(['\uFEFFnewest\r\n', 'polaris']);
  expect(server.core.configs.get(key)?.formal?.encryptedDataKey).toBe('a2V5');
});

posixOnly('a file that an app of another user writes keeps its permissions, also through an undo', async () => {
  const { tool, home } = await serverWithFiles({ [snapshot]: 'x', [failover]: 'theirs' });
  const modes = () => [snapshot, failover].map((path) => statSync(join(home, path)).mode & 0o777);
  for (const path of [snapshot, failover]) chmodSync(join(home, path), 0o666);
  await tool.files.apply(set);
  await tool.files.apply({ action: 'clear-snapshots' });
  await tool.files.undo();
  expect(modes()).toEqual([0o666, 0o666]);
});

test('a change too large for one record is undone whole, or not at all if a part is lost', async () => {
  const dataDir = await temporaryFolder();
  const large = Object.fromEntries([1, 2, 3].map((n) => [`${snapshot}${n}`, `${n}`.repeat(900_000)]));
  const { tool, home } = await serverWithFiles(large, { dataDir });
  const before = stateOfFiles(home);
  await tool.files.apply({ action: 'clear-snapshots' });
  await tool.files.undo();
  expect(stateOfFiles(home)).toEqual(restored(before));

  const { change } = await tool.files.apply({ action: 'clear-snapshots' });
  rmSync(join(dataDir, `sdk-files/steps-${change!.id}-2.json`));
  await expect(tool.files.undo()).rejects.toThrow(/no change/);
  expect(stateOfFiles(home)).toEqual({});
});
