import { join } from 'node:path';
import { expect, test } from 'vitest';
import { author, folderOf, keyNamed, temporaryFolder, testServer } from '../support/server.ts';
import { writeFiles } from '../support/files.ts';
import { gbkBytes, published, textsIn, zipOf } from '../transfer/support.ts';
import { confdesk, expectOneSentence, read, serve } from './support.ts';

test.each(['--data-dir', '--server'])('import and export through %s', async (flag) => {
  const dataDir = await temporaryFolder();
  const server = await testServer({ dataDir });
  const run = (...args: string[]) =>
    confdesk([...args, '-n', 'dev', flag, flag === '--server' ? server.address : dataDir]).ended;
  const existing = {
    ...keyNamed('a.yaml', 'dev', 'G'),
    content: 'old',
    details: { type: 'json', description: 'kept' },
  } as const;
  await server.core.configs.publish(existing, author);
  const folder = await folderOf({ 'G/a.yaml': 'a: 1\r\n', 'G/b%2Fc': gbkBytes });

  const refused = await run('import', folder, '--json');
  expect([refused.code, JSON.parse(refused.stdout).counts]).toMatchObject([1, { conflict: 1, invalid: 1 }]);
  expect(refused.stderr).toMatch(/^Nothing was imported because of G\/b%2Fc.*--encoding.*\n$/);
  const mended = ['import', folder, '--encoding', 'gbk', '--on-conflict', 'overwrite'];
  expect((await run(...mended, '--dry-run')).stdout).toContain('It reads: name: 配置中心');
  expect(published(server, 'dev')).toEqual({ 'G/a.yaml': 'old' });
  expect((await run(...mended)).stdout).toContain('Imported into dev: 1 new, 1 replaced.');
  expect(published(server, 'dev')).toEqual({ 'G/a.yaml': 'a: 1\r\n', 'G/b/c': 'name: 配置中心' });
  expect(server.core.configs.get(existing)?.details).toEqual(existing.details);

  const out = await temporaryFolder();
  expect((await run('export', out)).code).toBe(0);
  expect(await textsIn(out)).toMatchObject({ 'G/a.yaml': 'a: 1\r\n', 'G/b%2Fc': 'name: 配置中心' });
  await writeFiles(out, { 'taken.zip': 'mine' });
  expect((await run('export', join(out, 'taken.zip'))).stderr).toContain('would be replaced');
});

test('a wrong path or data folder is one sentence', async () => {
  const dataDir = await temporaryFolder();
  expectOneSentence(await confdesk(['import', dataDir, '--data-dir', dataDir]).ended, 'No server is running');
  await testServer({ dataDir });
  expectOneSentence(await confdesk(['import', join(dataDir, 'no.zip'), '--data-dir', dataDir]).ended, 'does not exist');
});

test('serve --seed has its configs when it is ready', async () => {
  const folder = await folderOf({ 'seed.zip': zipOf({ 'top/DEFAULT_GROUP/app.yaml': 'a: 1' }) });
  const { address } = await serve('--in-memory', '--seed', join(folder, 'seed.zip'));
  expect(await read(address, 'app.yaml')).toBe('a: 1');
});

test('a long result arrives whole although the command then fails', async () => {
  const dataDir = await temporaryFolder();
  const { configs } = (await testServer({ dataDir })).core;
  await configs.edit(author, (editor) => {
    for (let n = 0; n < 3000; n++) editor.publish({ ...keyNamed(`${n}`.padEnd(200, '_')), content: 'x' });
  });
  const zip = join(await folderOf({ 'old.zip': 'in the way' }), 'old.zip');
  const { code, stdout } = await confdesk(['export', zip, '--json', '--data-dir', dataDir]).ended;
  expect([code, JSON.parse(stdout).files.length]).toEqual([1, 3000]);
});

test.each(['--data-dir', '--server'])('a dump and an export of all namespaces go through %s', async (flag) => {
  const start = async () => {
    const dataDir = await temporaryFolder();
    const server = await testServer({ dataDir });
    const run = (...args: string[]) => confdesk([...args, flag, flag === '--server' ? server.address : dataDir]).ended;
    return { server, run };
  };
  const [first, second] = [await start(), await start()];
  const folder = await folderOf({
    'nacos.sql': `INSERT INTO config_info (data_id, group_id, content, tenant_id) VALUES ('a', 'G', '1', ''), ('a', 'G', '2', '7f3a');
      INSERT INTO tenant_info (kp, tenant_id, tenant_name) VALUES ('1', '7f3a', 'dev');`,
  });
  expect((await first.run('import', folder)).stdout).toContain('Imported into public, 7f3a: 2 new.');
  const zip = join(await temporaryFolder(), 'all.zip');
  expect((await first.run('export', zip, '-A')).stdout).toContain('2 new');
  expect((await second.run('import', zip)).code).toBe(0);
  expect([published(second.server), published(second.server, '7f3a')]).toEqual([{ 'G/a': '1' }, { 'G/a': '2' }]);
  expect(second.server.core.namespaces.get('7f3a')?.name).toBe('dev');

  const loose = await folderOf({ 'G/b': '3' });
  expect((await second.run('import', loose, '-n', 'dev')).stdout).toMatch(
    /taken as groups: G.*\nImported into 7f3a: 1 new/,
  );
});
