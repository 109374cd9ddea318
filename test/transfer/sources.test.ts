import { truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transferLimits } from '../../server/model/transfer.ts';
import { exportToPath } from '../../server/transfer/exports/write.ts';
import { openSource } from '../../server/transfer/sources/source.ts';
import type { Files } from '../support/files.ts';
import { folderOf, temporaryFolder } from '../support/server.ts';
import { summaryOf, zipOf } from './support.ts';

const read = async (path: string, namespace = 'public') => (await openSource(path)).read({ namespace });
const summary = async (files: Files) => summaryOf(await read(await folderOf(files)));
const dump = "INSERT INTO `config_info` (data_id, group_id, content) VALUES ('a', 'G', 'x');";

test('a Nacos home, its data folder and a folder in that give each config in its namespace, byte for byte', async () => {
  const home = await folderOf({
    'conf/application.properties': 'server.port=8848',
    'conf/mysql-schema.sql': 'CREATE TABLE config_info (id int);',
    'data/derby-data/seg0/c10.dat': '\0',
    'data/config-data/G/a%A3%b': '\uFEFFx',
    'data/config-data/.hidden/.gitignore': 'dots',
    'data/tenant-config-data/public/G/a%A3%b': '\uFEFFx',
    'data/tenant-config-data/dev/G/a': 'y',
    'data/tenant-gray-data/dev/G/a/tag_blue': 'blue',
    'data/tenant-gray-data/dev/G/a/beta': 'beta',
  });
  for (const path of [home, join(home, 'data')]) {
    const contents = await read(path);
    expect(summaryOf(contents)).toEqual({
      'public/G/a:b': '\uFEFFx',
      'public/.hidden/.gitignore': 'dots',
      'dev/G/a': 'y',
      'dev/G/a/tag_blue': 'blue',
      [`${path === home ? 'data/' : ''}tenant-gray-data/dev/G/a/beta`]: 'gray-rule-missing',
    });
    expect(contents.notes).toMatchObject([{ code: 'transfer.note.derby' }]);
  }
  expect(summaryOf(await read(join(home, 'data/tenant-config-data'), 'mine'))).toEqual({
    'dev/G/a': 'y',
    'mine/G/a:b': '\uFEFFx',
  });
  await expect(summary({ 'data/derby-data/seg0/c10.dat': '\0' })).rejects.toThrow('only in its Derby files');
});

test('a folder that holds one zip or dump means that file', async () => {
  expect(await summary({ 'nacos_config_export_1.zip': zipOf({ 'G/a': '\uFEFFx' }), 'README.md': 'hi' })).toEqual({
    'public/G/a': '\uFEFFx',
    'README.md': 'beside-archive',
  });
  expect(await summary({ 'sql/nacos.sql': dump, 'sql/shop.sql': 'DROP TABLE t;' })).toEqual({
    'public/G/a': 'x',
    'sql/shop.sql': 'beside-archive',
  });
  expect(await summary({ 'dump.zip': zipOf({ 'nacos.sql': dump }) })).toEqual({ 'public/G/a': 'x' });
  await expect(summary({ '1.sql': dump, '2.sql': dump })).rejects.toThrow('1.sql and 2.sql');
});

test('beside configs a dump is left out, and other SQL in a group is a config', async () => {
  expect(await summary({ 'G/a.yaml': 'a', 'G/nacos.sql': dump, 'G/query.sql': 'SELECT 1' })).toEqual({
    'public/G/a.yaml': 'a',
    'public/G/query.sql': 'SELECT 1',
    'G/nacos.sql': 'archive',
  });
  expect(await summary({ 'config-data/a.yaml': 'a' })).toEqual({ 'public/config-data/a.yaml': 'a' });
  expect(await summary({ 'G/query.sql': 'SELECT 1' })).toEqual({ 'public/G/query.sql': 'SELECT 1' });
});

test('a dump past the limit is refused', async () => {
  const folder = await folderOf({ 'nacos.sql': dump });
  await truncate(join(folder, 'nacos.sql'), transferLimits.dumpBytes + 1);
  for (const path of [folder, join(folder, 'nacos.sql')]) await expect(read(path)).rejects.toThrow('256 MiB');
});

test.each(['all.zip', 'all'])('%s holds every namespace with its name', async (name) => {
  const ids = ['public', 'dev', 'Dev', 'a/b', '..', 'empty'];
  const namespaces = ids.map((id) => ({ id, name: `名 ${id}`, description: 'about\nit' }));
  const configs = ids
    .slice(0, -1)
    .map((namespace) => ({ namespace, group: 'G', dataId: 'a', content: `\uFEFF${namespace}` }));
  const path = join(await temporaryFolder(), name);
  await exportToPath(path, configs, { policy: 'abort', namespaces });
  await exportToPath(path, configs.toReversed(), { policy: 'overwrite', namespaces: namespaces.toReversed() });
  const contents = await read(path);
  expect(summaryOf(contents)).toEqual(
    Object.fromEntries(configs.map(({ namespace, content }) => [`${namespace}/G/a`, content])),
  );
  expect(contents.namespaces).toEqual(
    expect.arrayContaining(namespaces.slice(1).map((one) => expect.objectContaining(one))),
  );
});
