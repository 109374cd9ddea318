import { createHash } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { md5, openApi } from './support/open-api.ts';
import { clientFor, newConfigName, sdks, useSdks, useServer } from './support/scenario.ts';
import { startClient, type SdkClient } from './support/sdk-client.ts';

useSdks();
const server = useServer();

const awkwardContent = {
  'CRLF and lone CR': 'a=1\r\nb=2\rc=3\r\n',
  'a byte-order mark': '\uFEFFa=1',
  'emoji and Chinese': 'greeting=你好 👩‍💻 é',
  'form syntax': 'url=a+b&c=100%&d=%2B%zz;e',
  'quotes, markup and control characters': '{"a":"<b>\\n\'"}\t\u0001\u0002',
  'space at both ends': '\n  a=1  \n\n',
};

/** docs/compatibility.md gives the reason for each exception. */
const smallerLimits: Record<string, object> = {
  'python@1.0.0': { publish: 500_000 },
  'python@3.2.0': { read: 4_000_000 },
};
const largest = (sdkName: string) => ({ read: 10_000_000, publish: 10_000_000, ...smallerLimits[sdkName] });

/** Text that never repeats, so that a misplaced chunk changes it. */
const largeText = (bytes: number) =>
  createHash('shake128', { outputLength: bytes / 2 })
    .update('seed')
    .digest('hex');

// One SDK at a time: Java allows a publish three seconds, however large it is and however busy the machine.
describe.for(sdks)('$name', (sdk) => {
  const api = () => openApi(server.address, 'dev');
  let client: SdkClient;
  beforeAll(async () => {
    client = await startClient(sdk, { address: server.address, namespace: 'dev' });
  });
  afterAll(() => client.close());

  test('publishes, reads, deletes and re-creates', async () => {
    const name = newConfigName();
    expect(await client.get(name)).toBe(sdk.missing);
    for (const content of ['a=1', 'a=2']) {
      expect(await client.publish(name, content)).toBe(true);
      expect(await client.get(name)).toBe(content);
      expect(await client.remove(name)).toBe(true);
      expect(await client.get(name)).toBe(sdk.missing);
    }
  });

  test('a read straight after a publish returns the new value', async () => {
    // Several names, because Java and Go allow five reads of one name a second.
    const names = Array.from({ length: 10 }, newConfigName);
    for (const content of ['old', 'new']) {
      for (const name of names) {
        expect(await Promise.all([client.publish(name, content), client.get(name)])).toEqual([true, content]);
      }
    }
  });

  test('publishing without a type keeps the type', async () => {
    const name = newConfigName();
    await client.publish(name, 'a: 1', { type: 'yaml' });
    await client.publish(name, 'a: 2');
    expect(await api().detail(name)).toMatchObject({ content: 'a: 2', type: 'yaml' });
  });

  test('a second process in another namespace has configs of its own', async (context) => {
    const name = newConfigName();
    const other = await clientFor(context, sdk, { address: server.address, namespace: 'prod' });
    await client.publish(name, 'dev');
    await other.publish(name, 'prod');
    expect([await client.get(name), await other.get(name)]).toEqual(['dev', 'prod']);
  });

  if (sdk.hasCas) {
    test('compare-and-set replaces only the content that it names', async () => {
      const name = newConfigName();
      await client.publish(name, 'a=1');
      expect(await client.publish(name, 'a=2', { casMd5: md5('a=1') })).toBe(true);
      expect(await client.publish(name, 'a=3', { casMd5: md5('a=1') }).catch(() => false)).toBe(false);
      expect(await client.get(name)).toBe('a=2');
    });
  }

  test.for(Object.entries(awkwardContent))('carries %s byte for byte', async ([, content]) => {
    const name = newConfigName();
    await client.publish(name, content);
    expect(await api().detail(name)).toMatchObject({ content, md5: md5(content) });
    expect(await client.get(name)).toBe(content);
  });

  test(`reads ${largest(sdk.name).read} bytes`, async () => {
    const [name, content] = [newConfigName(), largeText(largest(sdk.name).read)];
    await api().publish(name, content);
    expect(md5((await client.get(name)) ?? '')).toBe(md5(content));
  });

  test(`publishes ${largest(sdk.name).publish} bytes`, async () => {
    const [name, content] = [newConfigName(), largeText(largest(sdk.name).publish)];
    expect(await client.publish(name, content)).toBe(true);
    expect(md5(await api().get(name))).toBe(md5(content));
  });
});
