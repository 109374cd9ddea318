import { describe, expect, test } from 'vitest';
import { transferLimits } from '../../server/model/transfer.ts';
import { readZip } from '../../server/transfer/sources/zip.ts';
import { consoleServer } from '../console/test-server.ts';
import { nacosHttp } from '../support/http.ts';
import { keyNamed } from '../support/server.ts';
import { gbkBytes, published, uploadZip, zipOf } from './support.ts';

async function start() {
  const started = await consoleServer();
  const base = `http://${started.server.address}/nacos`;
  return {
    ...started,
    base,
    http: nacosHttp(started.server),
    upload: (zip: Buffer, query = '', fields = {}) =>
      uploadZip(`${base}/v1/cs/configs?import=true${query}`, zip, fields),
  };
}

test('ABORT writes nothing, SKIP keeps and OVERWRITE replaces', async () => {
  const { server, publish, upload } = await start();
  await publish('b', 'old', 'public', 'G');
  const zip = zipOf({ 'G/a': 'new', 'G/b': 'new' });
  const [a, b] = ['a', 'b'].map((dataId) => ({ dataId, group: 'G' }));

  expect((await upload(zip)).data).toEqual({ succCount: 0, skipCount: 1, failData: [b], skipData: [a] });
  expect(published(server)).toEqual({ 'G/b': 'old' });
  expect((await upload(zip, '&policy=SKIP')).data).toEqual({ succCount: 1, skipCount: 1, skipData: [b] });
  expect(published(server)).toEqual({ 'G/a': 'new', 'G/b': 'old' });
  expect((await upload(zip, '', { policy: 'OVERWRITE' })).data).toEqual({ succCount: 2, skipCount: 0 });
  expect(published(server)).toEqual({ 'G/a': 'new', 'G/b': 'new' });
  expect(server.core.configs.historyLength(keyNamed('a', 'public', 'G'))).toBe(1);
});

test('v3 imports into a new namespace, infers types and lists what it left out', async () => {
  const { server, base } = await start();
  const zip = zipOf({ 'top/G/a.yml': 'a: 1', 'top/G/empty': '', 'top/.DS_Store': 'x' });
  expect(await uploadZip(`${base}/v3/admin/cs/config/import?namespaceId=dev`, zip)).toMatchObject({
    code: 0,
    data: { succCount: 1, unrecognizedCount: 1, unrecognizedData: [{ itemName: 'top/G/empty' }] },
  });
  expect(server.core.configs.get(keyNamed('a.yml', 'dev', 'G'))?.details.type).toBe('yaml');
});

test('a file that is not UTF-8 stops the import until its encoding is given', async () => {
  const { server, upload } = await start();
  const zip = zipOf({ 'G/good': 'x', 'G/gbk': gbkBytes });
  expect(await upload(zip)).toMatchObject({ code: 100004, message: expect.stringContaining('G/gbk') });
  expect(published(server)).toEqual({});
  await upload(zip, '&encoding=gbk');
  expect(published(server)['G/gbk']).toBe('name: 配置中心');
});

test('exports are filtered, and come in both formats', async () => {
  const { server, publish, http } = await start();
  const { id } = await publish('a:1.yaml', 'x', 'dev', 'G');
  await server.core.configs.publish(
    { ...keyNamed('b.json', 'dev', 'H'), content: 'y', details: { appName: 'shop' } },
    { via: 'test' },
  );
  await publish('other', 'z');
  const paths = async (path: string, query: Record<string, string | number | boolean>) =>
    (await readZip((await http('GET', path, { query })).bytes)).map((file) => file.path);

  expect(await paths('/v1/cs/configs', { exportV2: true, tenant: 'dev', ids: '' })).toEqual([
    'G/a:1.yaml',
    'H/b.json',
    '.metadata.yml',
  ]);
  expect(await paths('/v1/cs/configs', { export: true, tenant: 'dev', dataId: 'b*' })).toEqual([
    'H/b.json',
    '.meta.yml',
  ]);
  expect(await paths('/v1/cs/configs', { export: true, ids: id })).toEqual(['G/a:1.yaml']);
  expect(await paths('/v3/admin/cs/config/export', { namespaceId: 'dev', groupName: 'H' })).toEqual([
    'H/b.json',
    '.metadata.yml',
  ]);
});

test('clone copies content and details under new names', async () => {
  const { server, http } = await start();
  const details = { type: 'json', description: 'main' } as const;
  const { id } = await server.core.configs.publish({ ...keyNamed('a'), content: 'x', details }, { via: 'test' });
  const v1 = (picks: object[]) =>
    http('POST', '/v1/cs/configs', { query: { clone: true, tenant: 'dev' }, body: JSON.stringify(picks) });

  expect((await v1([{ cfgId: String(id), dataId: 'b', group: '' }])).json.data).toEqual({ succCount: 1, skipCount: 0 });
  const body = JSON.stringify([{ configId: id, targetGroupName: 'G' }]);
  await http('POST', '/v3/admin/cs/config/clone', { query: { namespaceId: 'dev' }, body });
  expect((await v1([])).json.code).toBe(100006);
  expect((await v1([{ cfgId: 999 }])).json.code).toBe(100005);
  expect(published(server, 'dev')).toEqual({ 'DEFAULT_GROUP/b': 'x', 'G/a': 'x' });
  expect(server.core.configs.get(keyNamed('b', 'dev'))?.details).toEqual(details);
});

describe('hostile archives are refused with nothing written', () => {
  const good = { 'G/good': 'x' };
  /** Rewrites a 32-bit field of every entry in the zip's directory. */
  function withField(zip: Buffer, offset: number, value: number) {
    for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 4))
      zip.writeUInt32LE(value, at + offset);
    return zip;
  }
  const [flags, checksum, unpackedSize] = [8, 16, 24];
  const several = (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`G/${index}`, 'x']));
  function claimingTooMany() {
    const zip = zipOf(good);
    zip.writeUInt16LE(transferLimits.files + 1, zip.length - 12);
    return zip;
  }

  test.each<[string, () => Buffer, string]>([
    ['a path that climbs', () => zipOf({ ...good, 'G/../../x': 'x' }), 'points outside'],
    ['one with backslashes', () => zipOf({ ...good, '..\\x': 'x' }), 'points outside'],
    ['an absolute path', () => zipOf({ ...good, '/x/y': 'x' }), 'points outside'],
    ['a drive', () => zipOf({ ...good, 'C:\\x': 'x' }), 'points outside'],
    ['a link', () => zipOf({ ...good, 'G/l': '../x' }, { 'G/l': { os: 3, attrs: 0o120777 << 16 } }), 'is a link'],
    [
      'a file past the limit',
      () => withField(zipOf(good), unpackedSize, transferLimits.fileBytes + 1),
      'larger than 10 MiB',
    ],
    [
      'a sum past the limit',
      () => withField(zipOf(several(11)), unpackedSize, transferLimits.fileBytes),
      'more than 100 MiB',
    ],
    ['too many files', claimingTooMany, 'more than 60000 files'],
    ['a size that lies', () => withField(zipOf({ 'G/bomb': Buffer.alloc(1 << 20) }), unpackedSize, 10), 'damaged'],
    ['a wrong checksum', () => withField(zipOf(good), checksum, 1), 'checksum'],
    ['a password', () => withField(zipOf(good), flags, 0x80001), 'password'],
    ['half a zip', () => zipOf(good).subarray(0, 60), 'not a zip'],
    ['two files for one config', () => zipOf({ ...good, 'G/%67ood': 'y' }), 'same config'],
    ['a name past the limit', () => zipOf({ ...good, [`G/${'x'.repeat(257)}`]: 'y' }), 'longer than 256'],
  ])('%s', async (_name, make, words) => {
    const { server, upload } = await start();
    expect(await upload(make(), '&namespace=dev')).toEqual({
      code: 100004,
      message: expect.stringContaining(words),
      data: { succCount: 0 },
    });
    expect([[...server.core.configs.all()], server.core.namespaces.get('dev')]).toEqual([[], undefined]);
  });

  test('a file of exactly the limit goes in', async () => {
    const { upload } = await start();
    const zip = zipOf({ 'G/big': Buffer.alloc(transferLimits.fileBytes, 'x') }, { 'G/big': { level: 0 } });
    expect((await upload(zip)).data.succCount).toBe(1);
  });

  test.each([
    ['text/plain', 'x'],
    ['multipart/form-data; boundary=b', '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\ncut'],
    ['multipart/form-data; boundary=b', 'no part at all'],
  ])('a broken upload is answered (%s, %j)', async (type, body) => {
    const { http } = await start();
    const reply = await http('POST', '/v1/cs/configs', {
      query: { import: true },
      body,
      headers: { 'content-type': type },
    });
    expect(reply.text).toContain('part named `file`');
  });
});
