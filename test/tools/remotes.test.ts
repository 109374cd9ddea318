import type { RequestListener } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { AdminClient } from '../../server/client/admin/index.ts';
import { followJob } from '../../server/console/follow-job.ts';
import { stubServer } from '../client/support.ts';
import { consoleServer } from '../console/test-server.ts';
import { md5, temporaryFolder } from '../support/server.ts';
import { name, pair } from './remotes-support.ts';

const ignore = () => undefined;

const mockNacos = async (answer: RequestListener) => (await stubServer(answer)).address;

test('a local edit after the preview stops the whole pull', async () => {
  const { here, team, preview, transfer } = await pair();
  for (const id of ['a', 'b']) await team.publish(id, 'theirs');
  const items = await preview();
  await here.publish('b', 'mine');
  await expect(transfer('pull', items)).rejects.toThrow('Nothing was pulled');
  expect([here.contentOf('a'), here.contentOf('b')]).toEqual([undefined, 'mine']);
});

test('a push needs a writable remote, and leaves alone what either side changed after the preview', async () => {
  const { here, team, remotes, preview, transfer } = await pair();
  for (const id of ['a', 'b', 'c']) await here.publish(id, 'mine');
  const items = await preview();
  await remotes.setWritable.mutate({ name, writable: false });
  await expect(transfer('push', items)).rejects.toThrow('read-only');
  await remotes.setWritable.mutate({ name, writable: true });
  await team.publish('b', 'theirs');
  await here.publish('c', 'unreviewed');
  expect((await transfer('push', items)).done).toBe(1);
  expect(['a', 'b', 'c'].map((id) => team.contentOf(id))).toEqual(['mine', 'theirs', undefined]);
});

test.each([true, false])(
  'a password outlasts a restart only with a keychain (%s), and never moves host',
  async (keychain) => {
    const secrets = {
      encrypt: async (text: string) => Buffer.from(text).reverse(),
      decrypt: async (data: Buffer) => data.reverse().toString(),
    };
    const options = { dataDir: await temporaryFolder(), secrets: keychain ? secrets : undefined };
    const [first, team, other] = [await consoleServer(options), await consoleServer(), await consoleServer()];
    const login = { name, address: team.server.address, username: 'me' };
    expect(JSON.stringify(await first.api.remotes.add.mutate({ ...login, password: 'hunter2' }))).not.toContain(
      'hunter2',
    );
    await expect(first.api.remotes.edit.mutate({ ...login, address: other.server.address })).rejects.toThrow(
      'Give the password',
    );
    await first.server.close();
    const { api } = await consoleServer(options);
    expect(await api.remotes.list.query()).toMatchObject([{ password: keychain ? 'keychain' : 'missing' }]);
  },
);

test('a namespace that the user may not read is reported, and its configs are not taken for deleted', async () => {
  const here = await consoleServer();
  // Nacos 3, as it answers a user who is no administrator.
  const address = await mockNacos(({ url = '' }, response) => {
    if (url.includes('login')) response.end(JSON.stringify({ accessToken: 'token', tokenTtl: 600 }));
    else if (url.endsWith('/core/state')) response.end(JSON.stringify({ data: { version: '3.0.3' } }));
    else response.writeHead(403).end();
  });
  const { remotes } = here.api;
  await remotes.add.mutate({ name, address, username: 'me', password: 'x' });
  await here.publish('a', 'mine');
  const job = await remotes.compare.mutate({ name, scope: 'all' });
  expect(await followJob(() => remotes.comparison.query(job), ignore)).toMatchObject({
    compared: [],
    denied: ['public'],
  });
  expect((await remotes.differences.query({ name, namespaces: ['public'] })).differences).toEqual([]);
});

test('a redirect is not followed', async () => {
  const [here, team] = [await consoleServer(), await consoleServer()];
  const address = await mockNacos(({ url }, response) =>
    response.writeHead(307, { location: `http://${team.server.address}${url}` }).end(),
  );
  await expect(here.api.remotes.add.mutate({ name, address, username: 'me', password: 'x' })).rejects.toThrow(
    'redirects',
  );
});

test.each(['2.5.1', '3.0.3'])('a listing is whole although Nacos %s orders each page differently', async (version) => {
  const all = Array.from({ length: 1200 }, (_, n) => ({ dataId: `c${n}`, group: 'G', content: 'x', md5: md5('x') }));
  const admin = new AdminClient({
    serverAddr: await mockNacos(({ url = '' }, response) => {
      const query = new URLSearchParams(url.split('?')[1]);
      const [pageNo, size] = [Number(query.get('pageNo')), Number(query.get('pageSize'))];
      const pageItems = (pageNo % 2 ? all : all.toReversed()).slice((pageNo - 1) * size, pageNo * size);
      const data = pageNo ? { totalCount: all.length, pageItems } : { version };
      response.end(JSON.stringify(url.includes('/v3/') ? { data } : data));
    }),
  });
  onTestFinished(() => admin.close());
  expect(await admin.list('public')).toMatchObject(all.map(({ dataId, md5 }) => ({ dataId, md5 })));
});

test("another Confdesk's large configs can be listed", async () => {
  const { team, preview } = await pair();
  const content = 'x'.repeat(10_000_000);
  for (let n = 0; n < 7; n++) await team.publish(`large-${n}`, content);
  expect(await preview()).toHaveLength(7);
});
