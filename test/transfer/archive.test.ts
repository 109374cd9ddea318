import { chmod, stat, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wordsOf } from '../../server/model/messages/message.ts';
import type { ImportItem, PortableConfig } from '../../server/model/transfer.ts';
import { exportToPath, zipConfigs } from '../../server/transfer/exports/write.ts';
import { decodeName, FolderPaths } from '../../server/transfer/file-names.ts';
import { lossesInOldFormat } from '../../server/transfer/old-format.ts';
import { listFolder } from '../../server/transfer/sources/folder.ts';
import { readItems } from '../../server/transfer/sources/read.ts';
import { readZip } from '../../server/transfer/sources/zip.ts';
import type { Files } from '../support/files.ts';
import { folderOf, temporaryFolder } from '../support/server.ts';
import { gbkBytes, textsIn, zipOf } from './support.ts';

const namespace = 'public';
const itemsOf = async (zip: Buffer, encoding?: string) => readItems(await readZip(zip), { namespace, encoding });
const configsOf = (items: ImportItem[]) => items.flatMap((item) => ('config' in item ? item.config : []));
const namesOf = (items: ImportItem[]) =>
  configsOf(items)
    .map(({ group, dataId }) => `${group}/${dataId}`)
    .sort();
const reasonsOf = (items: ImportItem[]) =>
  Object.fromEntries(items.flatMap((item) => ('reason' in item ? [[item.path, item.reason]] : [])));
const under = (top: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [top + path, text]));

const plain = { 'G/app.yaml': 'a: 1', 'H/db': 'url=x' };
const metadata =
  'metadata:\n- {dataId: app.yaml, group: G, type: yaml, desc: main}\n- {dataId: db, group: H, type: properties}\n';
const exported = { ...plain, '.metadata.yml': metadata };

describe('ordinary archives', () => {
  const macLitter = { '__MACOSX/x/G/._app.yaml': '\0\x05', 'x/.DS_Store': '\0', 'x/G/.DS_Store': '\0', 'x/': '' };
  const backslashed = (files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replaceAll('/', '\\'), text]));

  test.each<[string, (files: Files) => Files]>([
    ['as exported', (files) => files],
    ['in a top folder', (files) => under('export (1)/', files)],
    ['in two top folders, with a README', (files) => ({ ...under('a/b/', files), 'a/b/README.md': 'hi' })],
    ['zipped by macOS', (files) => ({ ...macLitter, ...under('x/', files) })],
    ['zipped by PowerShell', (files) => backslashed({ ...under('x/', files), 'x/G/Thumbs.db': 'x' })],
    ['with ./ and a .git folder', (files) => ({ ...under('./', files), '.git/HEAD': 'ref', 'G/.app.yaml.swp': 'x' })],
  ])('%s', async (_name, repack) => {
    expect(namesOf(await itemsOf(zipOf(repack(plain))))).toEqual(['G/app.yaml', 'H/db']);
    expect(configsOf(await itemsOf(zipOf(repack(exported))))).toMatchObject([
      { dataId: 'app.yaml', content: 'a: 1', details: { type: 'yaml', description: 'main' } },
      { dataId: 'db', details: { type: 'properties' } },
    ]);
  });

  test('metadata saved by Notepad, or with values that look like numbers, reads the same', async () => {
    const text = '\uFEFFmetadata:\r\n- dataId: 1.10\r\n  group: no\r\n  type: YML\r\n  desc: !!binary 8J+YgA==\r\n';
    expect(configsOf(await itemsOf(zipOf({ 'no/1.10': 'x', '.metadata.yml': text })))).toMatchObject([
      { group: 'no', dataId: '1.10', details: { type: 'yaml', description: '😀' } },
    ]);
  });

  test('a colon that Windows turned into an underscore comes back', async () => {
    const zip = zipOf({ 'G/a_b': 'x', '.metadata.yml': 'metadata:\n- {dataId: "a:b", group: G}' });
    expect(namesOf(await itemsOf(zip))).toEqual(['G/a:b']);
    const both = zipOf({ 'G/a%3Ab': 'x', 'G/a_b': 'y', '.metadata.yml': 'metadata:\n- {dataId: "a:b", group: G}' });
    expect(namesOf(await itemsOf(both))).toEqual(['G/a:b', 'G/a_b']);
  });

  test('the old format gives app names', async () => {
    const [config] = configsOf(await itemsOf(zipOf({ 'G/a.b.yaml': 'x', '.meta.yml': 'G.a.b~yaml.app=shop \r\n' })));
    expect(config?.details).toEqual({ appName: 'shop' });
  });

  test('each file that gives no config has its reason', async () => {
    const listed = `${metadata}- {dataId: lost, group: G}\n`;
    const more = {
      'G/empty': '',
      'G/mark': '\uFEFF',
      'G/x/deep': 'x',
      'NOTES.md': 'x',
      'loose.yaml': 'x',
      'G/new.json': '1',
    };
    const items = await itemsOf(zipOf({ ...exported, ...more, '.metadata.yml': listed }));
    expect(namesOf(items)).toEqual(['DEFAULT_GROUP/loose.yaml', 'G/app.yaml', 'G/new.json', 'H/db']);
    expect(reasonsOf(items)).toEqual({
      'G/empty': 'empty',
      'G/mark': 'empty',
      'G/x/deep': 'too-deep',
      'NOTES.md': 'outside-group',
      'G/lost': 'no-file',
    });
  });

  test('one group with a subfolder is not taken for a wrapper', async () => {
    expect(namesOf(await itemsOf(zipOf({ 'G/a.yaml': 'x', 'G/old/a.yaml': 'y' })))).toEqual(['G/a.yaml']);
  });

  test('two exports in one archive, and broken metadata, are named', async () => {
    await expect(itemsOf(zipOf({ ...under('dev/', exported), ...under('prod/', exported) }))).rejects.toThrow(
      'dev and prod',
    );
    await expect(itemsOf(zipOf({ ...plain, '.metadata.yml': 'metadata:\n- a: b\n c' }))).rejects.toThrow('at line 3');
  });
});

describe('encodings', () => {
  const utf16 = Buffer.from('a: 1', 'utf16le');

  test('a file that is not UTF-8 is named, and a chosen encoding applies to it alone', async () => {
    const zip = zipOf({ 'G/gbk': gbkBytes, 'G/utf8': 'name: 配置', 'G/utf16': utf16 });
    expect(reasonsOf(await itemsOf(zip))).toEqual({ 'G/gbk': 'not-utf8', 'G/utf16': 'not-utf8' });
    const items = await itemsOf(zip, 'gbk');
    expect(configsOf(items).map(({ content }) => content)).toEqual(['name: 配置中心', 'name: 配置']);
    expect(reasonsOf(items)).toEqual({ 'G/utf16': 'wrong-encoding' });
  });

  test.each([
    ['utf-16le', Buffer.concat([Buffer.from([0xff, 0xfe]), utf16]), 'a: 1'],
    ['windows-1252', Buffer.from([0x80, 0xe9]), '€é'],
  ])('%s', async (encoding, bytes, content) => {
    expect(configsOf(await itemsOf(zipOf({ 'G/a': bytes }), encoding))).toMatchObject([{ content }]);
  });

  test.each([
    ['UTF-8', Buffer.from('\uFEFFa=配\r\n')],
    ['UTF-16 LE', Buffer.from('\uFEFFa=配\r\n', 'utf16le')],
    ['UTF-16 BE', Buffer.from('\uFEFFa=配\r\n', 'utf16le').swap16()],
  ])('the mark of a loose %s file picks its encoding and is dropped', async (_name, bytes) => {
    for (const encoding of [undefined, 'gbk']) {
      expect(configsOf(await itemsOf(zipOf({ 'G/a': bytes }), encoding))).toMatchObject([{ content: 'a=配\r\n' }]);
    }
    expect(reasonsOf(await itemsOf(zipOf({ 'G/a': bytes.subarray(0, -3) })))).toEqual({ 'G/a': 'not-utf8' });
  });

  test('a name from Chinese Windows needs its encoding too', async () => {
    const zip = Buffer.from(
      zipOf({ 'G/NAME.yaml': 'x' }).toString('latin1').replaceAll('NAME', '\xc5\xe4\xd6\xc3'),
      'latin1',
    );
    expect(Object.values(reasonsOf(await itemsOf(zip)))).toEqual(['name-not-utf8']);
    expect(namesOf(await itemsOf(zip, 'gbk'))).toEqual(['G/配置.yaml']);
  });
});

describe('round trips', () => {
  const names = [
    'app.yaml',
    'App.yaml',
    'APP.YAML',
    'a:b',
    'a_b',
    'a/b',
    'a\\b',
    '..',
    '.',
    'c:',
    'CON',
    'nul.txt',
    'x.',
    ' x ',
    '%41',
    '.env',
    '.DS_Store',
    '.metadata.yml',
    'a.tmp',
    '__proto__',
    '配置',
    'e\u0301',
    'é',
    '1.10',
    '配'.repeat(120),
  ];
  const configs: PortableConfig[] = names.flatMap((name, index) =>
    [
      { group: 'G', dataId: name },
      { group: name, dataId: 'x' },
    ].map((key) => ({
      namespace,
      ...key,
      content: `\uFEFF${index}\r\nmixed\n\0😀`,
      details: { type: 'json' as const, description: `line\n"${name}": #`, appName: 'shop', tags: 'a,b' },
      encryptedDataKey: 'a2V5',
    })),
  );
  const sorted = (list: PortableConfig[]) =>
    list.toSorted((a, b) => (`${a.group}\0${a.dataId}` < `${b.group}\0${b.dataId}` ? -1 : 1));

  test('a zip keeps every name, byte and detail', async () => {
    expect(configsOf(await itemsOf(await zipConfigs(configs)))).toEqual(configs);
  });

  test('the old format keeps a name that Nacos cannot hold, at a path that Nacos passes over', async () => {
    const zip = await zipConfigs([{ namespace, group: 'G', dataId: 'a/b', content: 'x' }], 'v1');
    expect(await itemsOf(zip)).toMatchObject([{ path: './G/a%2Fb', config: { dataId: 'a/b' } }]);
  });

  test('the old format keeps every name and byte, and says what it loses', async () => {
    const more = ['.gitignore', '.hidden', 'a.orig', '._x'].flatMap((name) => [
      { namespace, group: 'G', dataId: name, content: 'x' },
      { namespace, group: name, dataId: 'x', content: 'x' },
    ]);
    const all = [...configs, ...more];
    const bare = ({ group, dataId, content }: PortableConfig) => [group, dataId, content];
    expect(configsOf(await itemsOf(await zipConfigs(all, 'v1'))).map(bare)).toEqual(all.map(bare));
    expect(lossesInOldFormat(all).map(({ code }) => code.split('.').at(-1))).toEqual([
      'type',
      'description',
      'tags',
      'app',
      'data-key',
      'name',
    ]);
    expect(lossesInOldFormat(more.slice(0, 6))).toEqual([]);
  });

  test('the old format gives no app to a config whose line it would share', async () => {
    const pair = [
      { namespace, group: 'a', dataId: 'b.c.d', content: 'x', details: { appName: 'shop' } },
      { namespace, group: 'a.b', dataId: 'c.d', content: 'y' },
    ];
    const apps = async (zip: Buffer) => configsOf(await itemsOf(zip)).map(({ details }) => details?.appName);
    expect(await apps(await zipConfigs(pair, 'v1'))).toEqual([undefined, undefined]);
    expect(lossesInOldFormat(pair).map((loss) => wordsOf(loss))).toEqual([
      'The old format cannot hold the app of these (1): a/b.c.d.',
    ]);
    expect(await apps(zipOf({ 'a/b.c.d': 'x', 'a.b/c.d': 'y', '.meta.yml': 'a.b.c~d.app=shop' }))).toEqual([
      undefined,
      undefined,
    ]);
  });

  test('a folder keeps them all too, and a second export changes nothing', async () => {
    const folder = await temporaryFolder();
    await exportToPath(folder, configs, { policy: 'abort' });
    expect(sorted(configsOf(await readItems(await listFolder(folder), { namespace })))).toEqual(sorted(configs));
    const { rows } = await exportToPath(folder, configs.slice(2, 9), { policy: 'abort' });
    expect(new Set(rows.map(({ outcome }) => outcome))).toEqual(new Set(['unchanged']));
    expect(sorted(configsOf(await readItems(await listFolder(folder), { namespace })))).toEqual(sorted(configs));
  });

  test('names on disk are reversible, legal on Windows and distinct whatever their case', () => {
    const name = fc.string({
      unit: fc.constantFrom(...'aA.%4 :/~#ßS_', 'e\u0301', 'con', 'é'),
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(fc.uniqueArray(name, { maxLength: 40, size: 'max' }), (dataIds) => {
        const paths = new FolderPaths();
        const files = dataIds.map((dataId) => paths.pathOf({ group: 'G', dataId }).slice(2));
        expect(files.map(decodeName)).toEqual(dataIds);
        expect(new Set(files.map((file) => file.normalize('NFD').toUpperCase())).size).toBe(files.length);
        expect(files.filter((file) => /[:/]|[. ]$|^con *(\.|$)/i.test(file))).toEqual([]);
      }),
      { seed: 7, numRuns: 400 },
    );
  });

  test('an export replaces no file unless told to', async () => {
    const folder = await folderOf({ 'G/a': 'mine' });
    const two = ['a', 'b'].map((dataId) => ({ namespace, group: 'G', dataId, content: 'theirs' }));
    expect((await exportToPath(folder, two, { policy: 'abort' })).blockedBy).toBe(join(folder, 'G/a'));
    expect(await textsIn(folder)).toEqual({ 'G/a': 'mine' });
    await exportToPath(folder, two, { policy: 'skip' });
    expect(await textsIn(folder)).toMatchObject({ 'G/a': 'mine', 'G/b': 'theirs' });
    await exportToPath(folder, two, { policy: 'overwrite' });
    expect(await textsIn(folder)).toMatchObject({ 'G/a': 'theirs' });
  });
});

test.skipIf(process.platform === 'win32')('links in a folder are neither read nor written through', async () => {
  const outside = await folderOf({ secret: 'secret' });
  const folder = await folderOf({ 'G/a': 'x' });
  await symlink(join(outside, 'secret'), join(folder, 'G/b'));
  await symlink(outside, join(folder, 'H'));
  expect(reasonsOf(await readItems(await listFolder(folder), { namespace }))).toEqual({ 'G/b': 'link', H: 'link' });
  for (const key of [
    { group: 'G', dataId: 'b' },
    { group: 'H', dataId: 'secret' },
  ]) {
    await expect(
      exportToPath(folder, [{ namespace, ...key, content: 'new' }], { policy: 'overwrite' }),
    ).rejects.toThrow('is a link');
  }
  expect([await textsIn(outside), await textsIn(folder)]).toEqual([{ secret: 'secret' }, { 'G/a': 'x' }]);
});

describe('a small zip cannot keep the server busy', () => {
  test.each([' ', '\n'])('with old metadata full of %j', async (blank) => {
    const zip = zipOf({ 'G/a': 'x', '.meta.yml': `${blank.repeat(1e6)}\n  G.a.app=shop \r\n` });
    expect(configsOf(await itemsOf(zip))).toMatchObject([{ dataId: 'a', details: { appName: 'shop' } }]);
  });

  test("with names that all but look like an editor's", async () => {
    const names = Array.from({ length: 100 }, (_, index) => `G/${'___jb_'.repeat(10_000)}${index}`);
    expect(await itemsOf(zipOf(Object.fromEntries(names.map((name) => [name, 'x']))))).toHaveLength(100);
  });

  test.each([
    ['many items', 'k', 100_000],
    ['a long item', 'k'.repeat(1e6), 200],
  ])('with metadata whose aliases stand for %s', async (_name, dataId, count) => {
    const text = `x: &a {group: G, dataId: ${dataId}}\nmetadata: [${'*a,'.repeat(count)}]`;
    await expect(itemsOf(zipOf({ 'G/a': 'x', '.metadata.yml': text }))).rejects.toThrow('lists more');
  });
});

test.skipIf(process.platform === 'win32')('a file that an export replaces keeps its permissions', async () => {
  const folder = await folderOf({ 'G/a': 'old' });
  await chmod(join(folder, 'G/a'), 0o666);
  await exportToPath(folder, [{ namespace, group: 'G', dataId: 'a', content: 'new' }], { policy: 'overwrite' });
  expect((await stat(join(folder, 'G/a'))).mode & 0o777).toBe(0o666);
});
