import { writeFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FolderEvents, watchesFor } from '../../server/tools/links/folder-events.ts';
import { FolderReader } from '../../server/tools/links/folder-reader.ts';
import { Links } from '../../server/tools/links/index.ts';
import { consoleServer } from '../console/test-server.ts';
import { author, eventually, folderOf, keyNamed, md5, temporaryFolder, testServer } from '../support/server.ts';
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
  await expect(api.links.resolve.mutate({ id, key, winner: 'config', ...seen })).rejects.toThrow(
    'changed since you looked',
  );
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
  await api.links.setEncoding.mutate(await api.links.previewEncoding.query({ id, encoding: 'gbk' }));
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
  const { plan } = await links.previewEncoding(id, 'gbk');
  await links.remove(id);
  await expect(server.core.plans.confirm(plan)).rejects.toThrow('changed since you looked');
  expect([links.list(), server.core.collection('links').all().size]).toEqual([[], 0]);
});

test('a file of a flat folder stays a config when the first group folder comes', async () => {
  const { server, folder, states } = await linked({ 'app.yaml': 'a', 'nginx.conf': 'old' });
  await writeFiles(folder, { 'ORDERS/o.yaml': 'o', Makefile: 'all:' });
  await states();
  await writeFiles(folder, { 'nginx.conf': 'edited' });
  expect(await states()).toMatchObject({ 'nginx.conf': 'synced', 'ORDERS/o.yaml': 'synced', Makefile: 'ignored' });
  expect(published(server)['DEFAULT_GROUP/nginx.conf']).toBe('edited');
});

test.each(['config', 'file'] as const)('keeping the %s is refused if either side has moved on', async (winner) => {
  const { api, server, id, folder, edit } = await linked({ 'G/a.yaml': 'file' });
  await edit('edit');
  for (const secondActor of [() => edit('edit 2'), () => writeFiles(folder, { 'G/a.yaml': 'file 2' })]) {
    const seen = await api.links.sides.query({ id, key });
    await secondActor();
    await expect(api.links.resolve.mutate({ id, key, winner, ...seen })).rejects.toThrow('changed since you looked');
  }
  expect([await textsIn(folder), published(server)]).toEqual([{ 'G/a.yaml': 'file 2' }, { 'G/a.yaml': 'edit 2' }]);
});

test('either choice is undone without publishing anything, but not over later work', async () => {
  const { api, server, folder, edit, keep, states } = await linked({ 'G/a.yaml': 'file' });
  const sides = async () => [
    (await states())['G/a.yaml'],
    (await textsIn(folder))['G/a.yaml'],
    published(server)['G/a.yaml'],
  ];
  await edit('edit');
  for (const winner of ['config', 'file'] as const) {
    await api.configs.undo.mutate(await keep(winner));
    expect(await sides()).toEqual(['edited', 'file', 'edit']);
  }
  const publishedFile = await keep('file');
  await edit('later edit');
  await expect(api.configs.undo.mutate(publishedFile)).rejects.toThrow('nothing was undone');
  const wroteBack = await keep('config');
  await writeFiles(folder, { 'G/a.yaml': 'later save' });
  await expect(api.configs.undo.mutate(wroteBack)).rejects.toThrow('nothing was undone');
  expect(await sides()).toEqual(['synced', 'later save', 'later save']);
});

const latinBytes = Buffer.from('name: café', 'latin1');

test('an encoding that mends one file leaves the others as they are, and can be undone', async () => {
  const { api, server, id, folder, states } = await linked({ 'G/cn': gbkBytes });
  const preview = (encoding: string) => api.links.previewEncoding.query({ id, encoding });
  await api.links.setEncoding.mutate(await preview('gbk'));
  await writeFiles(folder, { 'G/fr': latinBytes });
  const western = await preview('windows-1252');
  expect(western.rows).toMatchObject([
    { path: 'G/cn', before: 'name: 配置中心', picked: false, publishes: false },
    { path: 'G/fr', after: 'name: café', picked: true, publishes: true },
  ]);
  const applied = await api.links.setEncoding.mutate(western);
  expect(await states()).toEqual({ 'G/cn': 'synced', 'G/fr': 'synced' });
  expect(published(server)).toEqual({ 'G/cn': 'name: 配置中心', 'G/fr': 'name: café' });
  await writeFiles(folder, { 'G/cn': Buffer.concat([gbkBytes, Buffer.from('!')]) });
  await states();
  await api.configs.undo.mutate(applied);
  expect([await states(), published(server)]).toEqual([
    { 'G/cn': 'synced', 'G/fr': 'invalid' },
    { 'G/cn': 'name: 配置中心!' },
  ]);
});

test('a change of encoding, and its undo, are refused over a later publish', async () => {
  const { api, server, id, edit } = await linked({ 'G/a.yaml': gbkBytes });
  const preview = () => api.links.previewEncoding.query({ id, encoding: 'gbk' });
  const applied = await api.links.setEncoding.mutate(await preview());
  const second = await api.links.previewEncoding.query({ id, encoding: 'windows-1252', paths: ['G/a.yaml'] });
  await edit('theirs');
  await expect(api.links.setEncoding.mutate(second)).rejects.toThrow('changed since you looked');
  await expect(api.configs.undo.mutate(applied)).rejects.toThrow('nothing was undone');
  expect([published(server), (await api.links.list.query())[0]?.encoding]).toEqual([{ 'G/a.yaml': 'theirs' }, 'gbk']);
});

test('the preview of an encoding equals the difference that it makes', async () => {
  const files = {
    'G/cn': gbkBytes,
    'G/fr': latinBytes,
    'G/jp': Buffer.from([0x90, 0xdd, 0x92, 0xe8]),
    'G/plain': '值',
  };
  const { api, server, id, states } = await linked(files);
  const anyChange = fc.record({
    encoding: fc.constantFrom('gbk', 'windows-1252', 'shift_jis'),
    paths: fc.option(fc.subarray(Object.keys(files)), { nil: undefined }),
  });
  let changed = 0;
  await fc.assert(
    fc.asyncProperty(anyChange, async (change) => {
      const before = published(server);
      const { plan, rows } = await api.links.previewEncoding.query({ id, ...change });
      expect(published(server)).toEqual(before);
      await api.links.setEncoding.mutate({ plan });
      await states();
      const shown = rows.filter(({ publishes }) => publishes).map(({ path, after }) => [path, after]);
      expect(published(server)).toEqual({ ...before, ...Object.fromEntries(shown) });
      changed += shown.length;
    }),
    { seed: 4, numRuns: 10 },
  );
  expect(changed).toBeGreaterThan(2);
});

test('a byte-order mark picks the encoding, also in an exported folder', async () => {
  const { server } = await linked({
    '.metadata.yml': 'metadata:\n- dataId: a\n  group: G\n  type: properties\n',
    'G/a': '\uFEFFa=1',
    'G/b': Buffer.from('\uFEFFb=值', 'utf16le'),
  });
  expect(published(server)).toEqual({ 'G/a': 'a=1', 'G/b': 'b=值' });
});

test('a mark that 0.2.0 published stays until the file is saved with a change', async () => {
  const [dataDir, marked] = [await temporaryFolder(), '\uFEFFa: 1'];
  const { server, folder, edit } = await linked({ 'G/a.yaml': marked }, dataDir);
  await edit(marked);
  const sightings = server.core.collection<any>('link-files');
  const [[id, { linkId, path }]] = sightings.all() as any;
  await sightings.update(id, () => ({ linkId, key, path, md5: md5(marked), held: false }));
  const versions = server.core.configs.historyLength(key);
  await server.close();

  const second = await testServer({ dataDir });
  const link = second.tools.get(Links).get(linkId);
  expect([published(second), second.core.configs.historyLength(key)]).toEqual([{ 'G/a.yaml': marked }, versions]);
  expect(link.file(key)?.state).toBe('synced');
  await writeFiles(folder, { 'G/a.yaml': '\uFEFFa: 2' });
  await link.scan();
  expect(published(second)).toEqual({ 'G/a.yaml': 'a: 2' });
});

test('every save that does not go out is reported', async () => {
  const { api, server, folder, edit, states } = await linked({
    'G/a.yaml': 'a',
    'G/b': 'b',
    'G/c': 'c',
    'G/d': 'd',
    'README.md': 'x',
  });
  const unpublished = async () => states().then(async () => (await api.links.list.query())[0]?.unpublished.sort());
  await edit('edit');
  await server.core.configs.remove({ ...key, dataId: 'b' }, author);
  expect(await unpublished()).toEqual([]);
  await writeFiles(folder, { 'G/a.yaml': 'a2', 'G/b': 'b2', 'G/c': '', 'G/d': gbkBytes });
  expect(await unpublished()).toEqual(['G/a.yaml', 'G/b', 'G/c', 'G/d']);
});

test('on Windows no folder inside a linked one is held open, and saves in them are still heard', async () => {
  const folder = await folderOf({ 'G/a': 'x' });
  expect(watchesFor(folder, ['G'], 'win32')).toEqual([{ folder, recursive: true }]);
  let heard = 0;
  const events = new FolderEvents(() => heard++, 'win32');
  onTestFinished(() => events.close());
  events.follow(folder, ['G']);
  await eventually(async () => {
    await writeFiles(folder, { 'G/a': 'y' });
    expect(heard).toBeGreaterThan(0);
  });
});

test('keeping a side writes exactly the text that Compare showed, and nothing else', async () => {
  const { api, server, id, folder, edit } = await linked({ 'G/a.yaml': 'file', 'G/other': 'other' });
  const text = fc.string({ unit: fc.constantFrom('a', '值', '\r\n', '\n', ' ') }).map((rest) => `k${rest}`);
  await fc.assert(
    fc.asyncProperty(text, text, fc.constantFrom('config', 'file'), async (edited, saved, winner) => {
      await edit(`${edited} edited`);
      await writeFiles(folder, { 'G/a.yaml': saved });
      const sides = await api.links.sides.query({ id, key });
      expect([sides.config, sides.file]).toEqual([`${edited} edited`, saved]);
      await api.links.resolve.mutate({ id, key, winner, ...sides });
      const wanted = { 'G/a.yaml': sides[winner], 'G/other': 'other' };
      expect([await textsIn(folder), published(server)]).toEqual([wanted, wanted]);
    }),
    { seed: 3, numRuns: 8 },
  );
});
