import { expect, onTestFinished, test, vi } from 'vitest';
import { AdminClient } from '../../server/client/admin/index.ts';
import { startServer } from '../../server/index.ts';
import { Slices } from '../../server/runtime/slices.ts';
import { prepareRemoteImport } from '../../server/tools/remotes/import.ts';
import { withRemoteServer } from '../../server/tools/remotes/remote-server.ts';
import { portableConfigs } from '../../server/transfer/exports/collect.ts';
import { applyImport } from '../../server/transfer/import.ts';
import { consoleServer } from '../console/test-server.ts';
import { openCore } from '../support/core.ts';
import { writeFiles } from '../support/files.ts';
import { author, folderOf, keyNamed, temporaryFolder, testServer } from '../support/server.ts';
import { gbkBytes, published } from './support.ts';

const item = (dataId: string, content: string) => ({
  path: dataId,
  config: { ...keyNamed(dataId, 'public', 'G'), content },
});

test('an import that the store cannot take leaves nothing', async () => {
  const { configs, contents } = await openCore({ maxDatabaseBytes: 1 << 20 });
  const items = [item('a', 'small'), item('b', 'x'.repeat(2 << 20))];
  await expect(applyImport(configs, items, { policy: 'abort' }, author)).rejects.toMatchObject({
    code: 'database-full',
  });
  expect(contents()).toEqual({});
});

test('an import writes what its preview showed, or nothing', async () => {
  const { server, api, publish } = await consoleServer();
  const folder = await folderOf({ 'G/a': 'file', 'G/b': 'file' });
  const input = { ...(await api.transfer.stage.mutate({ path: folder })), namespace: '', policy: 'overwrite' } as const;
  const stale = await api.transfer.preview.query(input);
  await publish('b', 'theirs', 'public', 'G');
  await expect(api.transfer.confirm.mutate({ planId: stale.planId! })).rejects.toThrow(/\bb\b.*changed/);
  expect(published(server)).toEqual({ 'G/b': 'theirs' });

  const { planId } = await api.transfer.preview.query(input);
  await writeFiles(folder, { 'G/a': 'saved later' });
  const { undo } = await api.transfer.confirm.mutate({ planId: planId! });
  expect(published(server)).toEqual({ 'G/a': 'file', 'G/b': 'file' });

  await publish('a', 'work since', 'public', 'G');
  await expect(api.configs.undo.mutate({ undo })).rejects.toThrow('changed');
  expect(published(server)).toEqual({ 'G/a': 'work since', 'G/b': 'file' });
});

test('Replace gives a config the details of its export, also where those are empty', async () => {
  const { server, api } = await consoleServer();
  const { configs } = server.core;
  const { config } = item('a', 'same');
  await configs.publish(config, author);
  const path = await temporaryFolder();
  await api.transfer.save.mutate({ path, namespace: 'public' });
  await configs.publish({ ...config, details: { description: 'old', appName: 'old', tags: 'old' } }, author);
  const input = { ...(await api.transfer.stage.mutate({ path })), namespace: 'public' };
  expect((await api.transfer.preview.query(input)).rows).toMatchObject([
    { outcome: 'conflict', reason: 'details-differ' },
  ]);
  await api.transfer.commit.mutate({ ...input, policy: 'overwrite' });
  expect(configs.get(config)?.details).toEqual({ type: 'text', description: '', appName: '', tags: '' });
});

test('a display name means its namespace, and folder names are said to be groups', async () => {
  const { server, api } = await consoleServer();
  await server.core.namespaces.create({ id: '7f3a', name: 'dev', description: '' });
  const { id } = await api.transfer.stage.mutate({ path: await folderOf({ 'admin/a.yaml': 'x' }) });
  const { namespace, notes } = await api.transfer.commit.mutate({ id, namespace: 'dev' });
  expect([namespace, published(server, '7f3a')]).toEqual(['7f3a', { 'admin/a.yaml': 'x' }]);
  expect(server.core.namespaces.list().map((one) => one.id)).toEqual(['public', '7f3a']);
  expect(notes).toEqual([{ code: 'transfer.note.folder-groups', values: { groups: 'admin' } }]);
  expect((await api.transfer.preview.query({ id, namespace: 'dev', group: 'G' })).notes).toEqual([]);
  await expect(api.transfer.commit.mutate({ id, namespace: 'no such' })).rejects.toThrow('No client');
});

test('a config-by-config import that fails half way is taken back', async () => {
  const { server, publish } = await consoleServer();
  await publish('a', 'old', 'public', 'G');
  const admin = new AdminClient({ serverAddr: server.address });
  const progress = (label: string) => (done: number) => {
    if (label === 'Publishing' && done === 1) void publish('n19', 'theirs', 'public', 'G');
  };
  const remote = { admin, isConfdesk: false, progress };
  const items = [item('a', 'new'), ...Array.from({ length: 20 }, (_, index) => item(`n${index}`, 'new'))];
  const prepared = await prepareRemoteImport(remote, 'public', items, { policy: 'overwrite' });
  await expect(prepared.commit().finally(() => admin.close())).rejects.toThrow(/n19.*All else was taken back/);
  expect(published(server)).toEqual({ 'G/a': 'old', 'G/n19': 'theirs' });
  expect(server.core.configs.historyLength(keyNamed('a', 'public', 'G'))).toBe(3);
});

test.each(['a', 'b'])('an import into another Confdesk writes nothing if %s changed after the plan', async (dataId) => {
  const { server, publish } = await consoleServer();
  await publish('a', 'old', 'public', 'G');
  await withRemoteServer(
    { serverAddr: server.address },
    () => () => undefined,
    async (remote) => {
      const prepared = await prepareRemoteImport(remote, 'public', [item('a', 'new'), item('b', 'new')], {
        policy: 'overwrite',
      });
      await publish(dataId, 'theirs', 'public', 'G');
      await expect(prepared.commit()).rejects.toMatchObject({ code: 'conflict', targets: [{ dataId }] });
    },
  );
  expect(published(server)).toEqual({ 'G/a': 'old', [`G/${dataId}`]: 'theirs' });
});

test.each([
  ['a', { content: 'theirs' }],
  ['a', { content: '\uFEFFold\r\n', details: { description: 'theirs' } }],
  ['b', { content: 'theirs' }],
  ['unrelated', { content: 'theirs' }],
])('another Confdesk checks the zip in its own transaction, when %s gets %j on the way', async (dataId, change) => {
  const { server } = await consoleServer();
  const publish = (id: string, more: object) =>
    server.core.configs.publish({ ...item(id, '').config, ...more }, author);
  const details = { description: ' d\n', appName: 'shop', tags: 'y,x', use: 'u', effect: 'e', schema: 's' };
  await publish('a', { content: '\uFEFFold\r\n', details, encryptedDataKey: 'KEY' });
  const admin = new AdminClient({ serverAddr: server.address });
  const send = admin.importZip.bind(admin);
  admin.importZip = (...request) => publish(dataId, change).then(() => send(...request));
  const remote = { admin, isConfdesk: true, progress: () => () => undefined };
  const prepared = await prepareRemoteImport(remote, 'public', [item('a', 'new'), item('b', 'new')], {
    policy: 'overwrite',
  });
  const committed = prepared.commit().finally(() => admin.close());
  if (dataId === 'unrelated') await committed;
  else await expect(committed).rejects.toThrow('nothing was imported');
  const others = dataId === 'unrelated' ? { 'G/a': 'new', 'G/b': 'new' } : { 'G/a': '\uFEFFold\r\n' };
  expect(published(server)).toEqual({ ...others, [`G/${dataId}`]: change.content });
});

test('a config follows its seed until it is edited or deleted', async () => {
  const dataDir = await temporaryFolder();
  const seed = await folderOf({ 'G/edited': '1', 'G/deleted': '1', 'G/untouched': '1' });
  const log = vi.fn();
  const first = await testServer({ dataDir, seed, log });
  expect(log.mock.calls).toEqual([[expect.stringContaining('Folder names are taken as groups: G.')]]);
  await first.core.configs.publish(item('edited', 'mine').config, author);
  await first.core.configs.remove(keyNamed('deleted', 'public', 'G'), author);
  await first.close();
  await writeFiles(seed, { 'G/edited': '2', 'G/deleted': '2', 'G/untouched': '2', 'G/new': '2' });
  expect(published(await testServer({ dataDir, seed, log }))).toEqual({
    'G/edited': 'mine',
    'G/untouched': '2',
    'G/new': '2',
  });
});

test('a seed that cannot be loaded stops the start and frees the data folder', async () => {
  const dataDir = await temporaryFolder();
  await expect(startServer({ dataDir, seed: await folderOf({ 'G/a': 'x', 'G/gbk': gbkBytes }) })).rejects.toThrow(
    'G/gbk',
  );
  expect(published(await testServer({ dataDir }))).toEqual({});
});

test('equal ciphertext under another data key is a difference', async () => {
  const { server } = await consoleServer();
  const { configs } = server.core;
  const { path, config } = item('cipher-a', 'sealed');
  const withKey = (encryptedDataKey?: string) => [{ path, config: { ...config, encryptedDataKey } }];
  const outcomes = async (encryptedDataKey?: string) => {
    const plans = await withRemoteServer(
      { serverAddr: server.address },
      () => () => undefined,
      (remote) => prepareRemoteImport(remote, 'public', withKey(encryptedDataKey), { policy: 'abort' }),
    );
    const here = await applyImport(configs, withKey(encryptedDataKey), { policy: 'overwrite' }, author);
    return [plans.plan.rows[0]?.outcome, here.rows[0]?.outcome];
  };
  await configs.publish(config, author);
  expect(await outcomes('KEY')).toEqual(['conflict', 'update']);
  expect(await outcomes('KEY')).toEqual(['unchanged', 'unchanged']);
  expect(await outcomes()).toEqual(['unchanged', 'unchanged']);

  // A zip from Nacos has no field for the key, and a new description must not cost it.
  const described = [{ path, config: { ...config, details: { description: 'new' } } }];
  await applyImport(configs, described, { policy: 'overwrite' }, author);
  expect(configs.get(config)).toMatchObject({ details: { description: 'new' }, formal: { encryptedDataKey: 'KEY' } });
});

test('an export shows its configs as of one moment, although it pauses', async () => {
  const { configs } = await openCore();
  const items = (content: string) => ['a', 'b', 'c'].map((dataId) => item(dataId, content));
  await applyImport(configs, items('old'), { policy: 'abort' }, author);
  // A write to all three arrives once the first has been read.
  vi.spyOn(Slices.prototype, 'due', 'get').mockReturnValue(true);
  vi.spyOn(Slices.prototype, 'pause').mockImplementationOnce(() =>
    configs.edit(author, (editor) => items('new').forEach(({ config }) => editor.publish(config))),
  );
  onTestFinished(() => void vi.restoreAllMocks());
  expect((await portableConfigs(configs, configs.list())).map(({ content }) => content)).toEqual(['new', 'new', 'new']);
});
