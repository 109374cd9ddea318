/** The remote is a second Confdesk, or the Nacos server in CONFDESK_TEST_REMOTE (docs/remotes.md). */
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AdminClient, oneByOne } from '../../server/client/admin/index.ts';
import { consoleServer } from '../console/test-server.ts';
import { author, folderOf, keyNamed, testServer } from '../support/server.ts';
import { fakeNacos, syncWith } from '../tools/remotes-support.ts';
import { confdesk, contentsOf, expectOneSentence, tempFolder } from './support.ts';

const { CONFDESK_TEST_REMOTE, NACOS_USERNAME = 'me', NACOS_PASSWORD = 'a-long-password' } = process.env;

async function setUp() {
  const address = CONFDESK_TEST_REMOTE ?? (await testServer()).address;
  const admin = new AdminClient({ serverAddr: address, username: NACOS_USERNAME, password: NACOS_PASSWORD });
  onTestFinished(() => admin.close());
  const [namespace, dataDir] = [randomUUID(), await tempFolder()];
  await admin.ensureNamespaces([{ id: namespace, name: 'Team' }]);
  const env = { ...process.env, NACOS_USERNAME, NACOS_PASSWORD };
  const start = (...args: string[]) => confdesk([...args, '--data-dir', dataDir], { env });
  const key = (dataId: string) => keyNamed(dataId, namespace);
  return { address, admin, namespace, dataDir, key, start, run: (...args: string[]) => start(...args).ended };
}

test('pull, diff and push keep the changes of both sides', { timeout: 240_000 }, async () => {
  const { address, admin, namespace, dataDir, key, run } = await setUp();
  const content = 'a: 你好\r\n';
  const dataIds = Array.from({ length: 520 }, (_, index) => `c${index}`);
  await oneByOne(dataIds, (id) =>
    admin.replace(undefined, { ...key(id), content, details: { type: 'yaml', description: id } }),
  );
  const here = await consoleServer({ dataDir });
  const pulled = await run('pull', address, '-n', namespace);
  expect(pulled, pulled.stderr).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Pulled 520'),
  });
  expect(dataIds.filter((id) => here.contentOf(id, namespace) !== content)).toEqual([]);
  expect(here.server.core.configs.get(key('c7'))?.details).toEqual({ type: 'yaml', description: 'c7' });

  for (const id of ['c0', 'c2', 'mine']) await here.publish(id, 'a: mine\n', namespace);
  for (const id of ['c1', 'c2', 'theirs']) await admin.publish({ ...key(id), content: 'a: theirs\n' });
  await admin.publish({ ...key('c0'), content, details: { description: 'reworded' } });
  await here.server.core.configs.remove(key('c3'), author);
  await admin.remove(key('c4'));
  const states = async () => {
    const { differences } = JSON.parse((await run('diff', '--json')).stdout);
    return Object.fromEntries(differences.map((one: any) => [one.dataId, one.state]));
  };
  const held = { c2: 'conflict', c3: 'local-deleted', c4: 'remote-deleted' };
  expect(await states()).toEqual({
    ...held,
    c0: 'local-changed',
    c1: 'remote-changed',
    mine: 'local-added',
    theirs: 'remote-added',
  });

  expect(await run('pull')).toMatchObject({ code: 1, stderr: expect.stringContaining('Skipped 1 config') });
  expect(await run('push', '--yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('read-only') });
  await run('remote', 'set', address, '--writable');
  expect(await run('push')).toMatchObject({
    stdout: expect.stringContaining('+a: mine'),
    stderr: expect.stringContaining('--yes'),
  });
  expect((await admin.read(key('c0')))?.content).toBe(content);
  await run('push', '--yes');
  expect(await admin.read(key('c0'))).toMatchObject({
    content: 'a: mine\n',
    details: { type: 'yaml', description: 'reworded' },
  });
  expect(await states()).toEqual(held);

  expect((await run('push', '--yes', '--force', '--delete')).code).toBe(0);
  expect((await run('pull', '--delete')).code).toBe(0);
  expect(await states()).toEqual({});
  expect([(await admin.read(key('c2')))?.content, await admin.read(key('c3'))]).toEqual(['a: mine\n', undefined]);
  expect(here.contentOf('c4', namespace)).toBeUndefined();
  for (const file of Object.values<string>(await contentsOf(dataDir)))
    expect(Buffer.from(file, 'base64').includes(NACOS_PASSWORD)).toBe(false);
});

test(
  'import --server writes only what was confirmed, and never to a read-only remote',
  { timeout: 120_000 },
  async () => {
    const { address, admin, namespace, key, run } = await setUp();
    const folder = await folderOf({ 'DEFAULT_GROUP/a': 'new' });
    const details = { type: 'yaml', description: 'theirs', tags: 'x' } as const;
    await admin.publish({ ...key('a'), content: 'old', details });
    const runImport = (...args: string[]) =>
      run('import', folder, '--server', address, '-n', namespace, '--on-conflict', 'overwrite', ...args);
    await run('remote', 'add', 'team', address);
    expect(await runImport('--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('read-only remote team'),
    });
    expect((await admin.read(key('a')))?.content).toBe('old');
    await run('remote', 'set', 'team', '--writable');
    expect((await runImport('--yes')).code).toBe(0);
    expect(await admin.read(key('a'))).toMatchObject({ content: 'new', details });
  },
);

test('import --server into a Nacos needs --yes without a terminal', async () => {
  const { address, writes } = await fakeNacos('2.5.1');
  const args = ['import', await folderOf({ 'G/a': 'x' }), '--server', address, '--data-dir', await tempFolder()];
  expect(await confdesk(args).ended).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
  expect(writes).toEqual([]);
  expect((await confdesk([...args, '--yes']).ended).code).toBe(0);
  expect(writes).toHaveLength(1);
});

test(
  "diff claims no more than equal content where only a teammate's description differs",
  { timeout: 120_000 },
  async () => {
    const { address, admin, namespace, key, run } = await setUp();
    await admin.publish({ ...key('a'), content: 'a: 1', details: { description: 'first' } });
    await run('remote', 'add', 'team', address, '-u', NACOS_USERNAME);
    expect((await run('pull', 'team', '-n', namespace)).code).toBe(0);
    await admin.publish({ ...key('a'), content: 'a: 1', details: { description: 'reworded' } });
    expect((await run('diff')).stdout).toBe(
      `No differences in content from team in ${namespace}. A description that changed only there is not compared.\n`,
    );
  },
);

test('a push can clear a description, and be taken back', { timeout: 120_000 }, async () => {
  const { address, admin, namespace, key } = await setUp();
  const details = { type: 'yaml', description: 'theirs', appName: 'shop', tags: 'x,y' } as const;
  await admin.publish({ ...key('a'), content: 'a: 1', details });
  const { here, preview, transfer, undo } = await syncWith(
    { address, username: NACOS_USERNAME, password: NACOS_PASSWORD },
    [namespace],
  );
  await transfer('pull', await preview());
  await here.server.core.configs.publish({ ...key('a'), content: 'a: 2', details: { description: '' } }, author);
  await here.publish('cipher-b', 'secret', namespace);
  const pushed = await transfer('push', await preview());
  expect(pushed).toMatchObject({ done: 2, failed: [] });
  expect(await admin.read(key('a'))).toMatchObject({
    content: 'a: 2',
    details: { ...details, description: undefined },
  });
  expect(await preview()).toEqual([]);
  await undo(pushed);
  expect(await admin.read(key('a'))).toMatchObject({ content: 'a: 1', details });
  expect((await preview()).map(({ state }) => state)).toEqual(['local-changed', 'local-added']);
});

test('put, get, ls, watch, history, rollback and rm', { timeout: 120_000 }, async () => {
  const { address, admin, namespace, dataDir, key, start } = await setUp();
  const launch = (...args: string[]) => start(...args, '--server', address, '-n', namespace);
  const run = (...args: string[]) => launch(...args).ended;
  const file = join(dataDir, 'input');
  const text = '\uFEFF a: 你好\r\nb: 2';
  await writeFile(file, text);
  expect((await run('put', 'app', file, '--type', 'yaml', '--description', 'main')).code).toBe(0);
  expect(await run('get', 'app')).toEqual({ code: 0, stdout: text, stderr: '' });
  for (const bytes of [Buffer.from([0xc4, 0xe3]), Buffer.from('a: 1', 'utf16le')]) {
    await writeFile(file, bytes);
    expectOneSentence(await run('put', 'app', file), 'not UTF-8');
  }
  const watcher = launch('watch', 'app', '--json', '--count', '1');
  await watcher.printed(/"current"/);
  await run('put', 'app', '--content', 'a: 2');
  expect((await watcher.ended).stdout).toMatch(/"changed".*"a: 2"/);
  expect((await admin.read(key('app')))?.details).toMatchObject({ type: 'yaml', description: 'main' });
  expect((await run('ls')).stdout).toMatch(/app +DEFAULT_GROUP/);
  expect(JSON.parse((await run('history', 'app', '--json')).stdout)).toMatchObject([
    { action: 'update' },
    { action: 'create' },
  ]);
  await run('rollback', 'app');
  expect((await admin.read(key('app')))?.content).toBe(text);
  await run('rm', 'app');
  expectOneSentence(await run('get', 'app'), 'does not exist');
});
