import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deadAddress } from '../client/support.ts';
import { author, keyNamed, md5 } from '../support/server.ts';
import { java25, namingJson, serverWithFiles, switchName, writeDatedFiles } from '../tools/local-files/support.ts';
import { confdesk, expectOneSentence, tempFolder } from './support.ts';

async function disk(files: Record<string, string | Buffer>) {
  const [root, dataDir] = [await tempFolder(), await tempFolder()];
  writeDatedFiles(root, files);
  const run = (...args: string[]) => confdesk([...args, '--root', root, '--data-dir', dataDir], { cwd: root }).ended;
  return { root, run, json: async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout) };
}

test('with no server, an override is set, listed, cleared and brought back', async () => {
  const { root, run, json } = await disk({
    [`${java25}/snapshot/DEFAULT_GROUP/a`]: 'x',
    'local.yaml': Buffer.from('\uFEFFa: 值\r\n', 'utf16le'),
  });
  const path = join(root, java25, 'data/config-data/DEFAULT_GROUP/a');
  expect((await run('failover', 'set', 'a', '--file', 'local.yaml')).stdout).toContain(`Created ${path}\nA fresh read`);
  const config = { sdk: 'java', namespace: 'public', group: 'DEFAULT_GROUP', dataId: 'a' };
  expect(await json('files')).toMatchObject([
    { ...config, kind: 'snapshot', md5: md5('x') },
    { ...config, kind: 'failover', md5: md5('a: 值\r\n'), path },
  ]);
  await run('failover', 'clear', 'a');
  expect(existsSync(path)).toBe(false);
  await run('failover', 'undo');
  expect(readFileSync(path, 'utf8')).toBe('a: 值\r\n');
});

test('the switch says first which services it would empty', async () => {
  const { root, run, json } = await disk({ 'nacos/naming/dev/G%40%40a': namingJson('G@@a', 1) });
  const path = join(root, `nacos/naming/dev/failover${switchName}`);
  expect((await run('failover', 'switch', 'on', '-n', 'dev', '--dry-run')).stdout).toContain(
    'G@@a has no failover data',
  );
  expect(existsSync(path)).toBe(false);
  expect(await json('failover', 'switch', 'on', '-n', 'dev', '--from-cache')).toMatchObject({ warnings: [] });
  expect(await json('files')).toMatchObject([
    { kind: 'naming-cache', namespace: 'dev', service: 'a' },
    { kind: 'switch', path, on: true, readers: 'Java ≤2.2.x' },
    { kind: 'switch', on: true, readers: 'Java 2.2.1+' },
    { kind: 'naming-failover', instances: 1 },
  ]);
});

test('--server marks stale snapshots, and the files are still listed when it is down', async () => {
  const { root, run, json } = await disk({ 'config/a@@DEFAULT_GROUP@@': 'old' });
  const { server, publish } = await serverWithFiles();
  await publish('a', 'new');
  expect(await json('files', '--server', server.address)).toMatchObject([{ sdk: 'go', problems: [{ code: 'stale' }] }]);
  expect(await run('files', '--server', await deadAddress())).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(join(root, 'config')),
    stderr: expect.stringContaining('not compared'),
  });
});

test.each([
  ['listing', 0],
  ['reading', 1000],
])('--server compares many snapshots by %s, with %i other configs there', async (way, others) => {
  const names = (prefix: string, length: number) => Array.from({ length }, (_, n) => `${prefix}${n}`);
  const { server } = await serverWithFiles();
  await server.core.configs.edit(author, (editor) => {
    for (const dataId of [...names('same', 100), 'stale', ...names('other', others)])
      editor.publish({ ...keyNamed(dataId), content: dataId === 'stale' ? 'new' : 'old' });
  });
  const folder = `nacos/config/Config-fixed-127.0.0.1_${server.port}_nacos/snapshot/DEFAULT_GROUP`;
  const snapshots = [...names('same', 100), 'stale', 'gone'].map((dataId) => [`${folder}/${dataId}`, 'old']);
  const { json } = await disk(Object.fromEntries(snapshots));
  const requests = () => Object.values(server.core.trace.totals).reduce((sum, count) => sum + count);
  const earlier = requests();

  const files: any[] = await json('files', '--server', server.address);
  expect(files.flatMap(({ dataId, problems }) => problems.map(({ code }) => `${dataId} ${code}`)).sort()).toEqual([
    'gone deleted',
    'stale stale',
  ]);
  expect(requests() - earlier < 10 ? 'listing' : 'reading').toBe(way);
});

test('bad input gets one sentence', async () => {
  const { run } = await disk({ ok: 'x', gbk: Buffer.from([0xc5, 0xe4, 0xd6, 0xc3]) });
  const set = (...args: string[]) => run('failover', 'set', ...args);
  expectOneSentence(await set('a', '--file', 'ok'), /--sdk java@2.5.1/);
  expectOneSentence(await set('../a', '--file', 'ok', '--sdk', 'java@2.5.1'), /cannot be an SDK's file name/);
  expectOneSentence(await set('a', '--file', 'gbk', '--sdk', 'java@2.5.1'), /UTF-8/);
  expectOneSentence(await run('failover', 'undo'), /no change/);
});
