import { writeFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FolderReader } from '../../server/tools/links/folder-reader.ts';
import { Links } from '../../server/tools/links/index.ts';
import { consoleServer } from '../console/test-server.ts';
import { author, eventually, folderOf, keyNamed, temporaryFolder, testServer } from '../support/server.ts';
import { writeFiles, type Files } from '../support/files.ts';
import { gbkBytes, published, textsIn } from './support.ts';

const key = keyNamed('a.yaml', 'public', 'G');

async function linked(files: Files, dataDir?: string) {
  const started = await consoleServer({ dataDir });
  const { server, api } = started;
  const folder = await folderOf(files);
  const { id } = await api.links.add.mutate({ path: folder, namespace: 'public' });
  const link = server.tools.get(Links).get(id);
  return {
    ...started,
    folder,
    id,
    edit: (content: string) => server.core.configs.publish({ ...key, content }, author),
    async states() {
      await link.scan();
      return Object.fromEntries((await api.links.files.query({ id })).map(({ path, state }) => [path, state]));
    },
    keep: async (winner: 'config' | 'file') =>
      api.links.resolve.mutate({ id, key, winner, ...(await api.links.sides.query({ id, key })) }),
  };
}

test('saving a file publishes it, however the editor saves', async () => {
  const { server, folder } = await linked({ 'G/a.yaml': 'one', 'README.md': 'about' });
  expect(published(server)).toEqual({ 'G/a.yaml': 'one' });
  await writeFiles(folder, { 'G/a.yaml': '\uFEFFtwo\r\n', 'G/.a.yaml.swp': 'x', 'NEW/b': 'b' });
  await eventually(() => expect(published(server)).toEqual({ 'G/a.yaml': 'two\r\n', 'NEW/b': 'b' }));
  await writeFiles(folder, { 'G/a.yaml___jb_tmp___': 'three' });
  await rename(join(folder, 'G/a.yaml___jb_tmp___'), join(folder, 'G/a.yaml'));
  await eventually(() => expect(published(server)).toEqual({ 'G/a.yaml': 'three', 'NEW/b': 'b' }));
});

test('a file never replaces an edit made here, until the user picks a side', async () => {
  const { server, folder, edit, states, keep } = await linked({ 'G/a.yaml': 'file' });
  await edit('edit');
  expect(await states()).toEqual({ 'G/a.yaml': 'edited' });
  await writeFiles(folder, { 'G/a.yaml': 'file 2' });
  expect(await states()).toEqual({ 'G/a.yaml': 'both-changed' });
  await edit('file');
  expect([await states(), published(server)]).toEqual([{ 'G/a.yaml': 'both-changed' }, { 'G/a.yaml': 'file' }]);

  await keep('file');
  expect([await states(), published(server)]).toEqual([{ 'G/a.yaml': 'synced' }, { 'G/a.yaml': 'file 2' }]);
  await edit('edit 2');
  await keep('config');
  expect([await states(), await textsIn(folder)]).toEqual([{ 'G/a.yaml': 'synced' }, { 'G/a.yaml': 'edit 2' }]);
  await writeFiles(folder, { 'G/a.yaml': 'file 3' });
  await eventually(() => expect(published(server)).toEqual({ 'G/a.yaml': 'file 3' }));
});

test('writing back refuses a file that was saved after the comparison', async () => {
  const { api, id, folder, edit } = await linked({ 'G/a.yaml': 'file' });
  await edit('edit');
  const seen = await api.links.sides.query({ id, key });
  await writeFiles(folder, { 'G/a.yaml': 'newer' });
  await expect(api.links.resolve.mutate({ id, key, winner: 'config', ...seen })).rejects.toThrow('changed meanwhile');
  expect(await textsIn(folder)).toEqual({ 'G/a.yaml': 'newer' });
});

test('linking leaves a config that exists, and a deleted config stays deleted', async () => {
  const { server, api, folder, states } = await linked({ 'G/a.yaml': 'first' });
  const second = await api.links.add.mutate({ path: await folderOf({ 'G/a.yaml': 'second' }), namespace: '' });
  expect([second.counts['both-changed'], published(server)]).toEqual([1, { 'G/a.yaml': 'first' }]);
  await server.core.configs.remove(key, author);
  await writeFiles(folder, { 'G/a.yaml': 'again' });
  expect([await states(), published(server)]).toEqual([{ 'G/a.yaml': 'deleted' }, {}]);
});

test('an emptied, garbled or vanished file and a vanished folder delete nothing', async () => {
  const files = { 'G/a.yaml': 'a', 'G/b': 'b', 'G/c': 'c' };
  const { server, api, id, folder, states } = await linked(files);
  await writeFiles(folder, { 'G/b': '', 'G/c': gbkBytes });
  await rm(join(folder, 'G/a.yaml'));
  expect(await states()).toEqual({ 'G/a.yaml': 'missing', 'G/b': 'ignored', 'G/c': 'invalid' });
  await rm(folder, { recursive: true });
  await states();
  expect([(await api.links.list.query())[0]?.problem?.missing, published(server)]).toEqual([true, files]);

  await writeFiles(folder, { 'G/a.yaml': 'back', 'G/c': gbkBytes });
  await api.links.setEncoding.mutate({ id, encoding: 'gbk' });
  expect(published(server)).toEqual({ 'G/a.yaml': 'back', 'G/b': 'b', 'G/c': 'name: 配置中心' });
});

test('two files for one config publish neither until one is gone, and a subfolder is pointed out', async () => {
  const { server, folder, states } = await linked({
    'a.yaml': 'loose',
    'DEFAULT_GROUP/a.yaml': 'grouped',
    'G/sub/b': 'x',
  });
  expect(await states()).toEqual({ 'a.yaml': 'invalid', 'DEFAULT_GROUP/a.yaml': 'invalid', 'G/sub/…': 'ignored' });
  expect(published(server)).toEqual({});
  await rm(join(folder, 'a.yaml'));
  await eventually(() => expect(published(server)).toEqual({ 'DEFAULT_GROUP/a.yaml': 'grouped' }));
});

test('a restart publishes what was saved meanwhile, remembers edits, and forgets an unlinked folder', async () => {
  const dataDir = await temporaryFolder();
  const { server, folder, edit, id } = await linked({ 'G/a.yaml': 'a', 'G/b': 'b' }, dataDir);
  await edit('edit');
  await server.close();
  await writeFiles(folder, { 'G/a.yaml': 'a2', 'G/b': 'b2' });
  const second = await testServer({ dataDir });
  expect(published(second)).toEqual({ 'G/a.yaml': 'edit', 'G/b': 'b2' });

  await second.tools.get(Links).remove(id);
  await second.close();
  await writeFiles(folder, { 'G/b': 'b3' });
  expect(published(await testServer({ dataDir }))).toEqual({ 'G/a.yaml': 'edit', 'G/b': 'b2' });
});

test('a file that starts to change just before it is read is not taken half-written', async () => {
  const path = await folderOf({ 'G/a': 'old' });
  const reader = new FolderReader({ id: 'link', path, namespace: 'public' });
  vi.spyOn(reader, 'read').mockImplementationOnce((placed) => {
    writeFileSync(join(path, 'G/a'), 'half');
    return reader.read(placed);
  });
  expect([(await reader.look())?.configs.size, reader.unsettled]).toEqual([0, true]);
  await writeFiles(path, { 'G/a': 'half and half' });
  expect([...(await reader.look())!.configs.values()]).toMatchObject([{ config: { content: 'half and half' } }]);
});

test('requests that cross neither link a folder twice nor bring an unlinked one back', async () => {
  const { server } = await consoleServer();
  const links = server.tools.get(Links);
  const link = { path: await folderOf({ 'G/a': 'x' }), namespace: 'public' };
  await Promise.allSettled([links.add(link), links.add(link)]);
  expect(links.list()).toHaveLength(1);
  const { id } = links.list()[0]!.link;
  await Promise.allSettled([links.remove(id), links.setEncoding(id, 'gbk')]);
  expect([links.list(), server.core.collection('links').all().size]).toEqual([[], 0]);
});
