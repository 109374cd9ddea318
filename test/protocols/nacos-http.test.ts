import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { http, nacosHttp } from '../support/http.ts';
import { author, eventually, keyNamed, md5, testServer } from '../support/server.ts';

const key = { dataId: 'app.yaml', group: 'DEFAULT_GROUP' };
const v3Key = { dataId: 'app.yaml', groupName: 'DEFAULT_GROUP' };
const listening = { 'Listening-Configs': 'app.yaml\x02DEFAULT_GROUP\x02\x01' };

async function start() {
  const server = await testServer();
  const call = nacosHttp(server);
  const get = async (path, query?) => (await call('GET', path, { query })).json;
  const publish = (content, form = {}, headers = {}) =>
    call('POST', '/v1/cs/configs', { form: { ...key, content, ...form }, headers });
  return { server, call, get, publish };
}

describe('long polling', () => {
  test("is held for the client's timeout less 500 ms, then answered empty", async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const { server, call } = await start();
    const reply = call('POST', '/v1/cs/configs/listener', {
      form: listening,
      headers: { 'Long-Pulling-Timeout': '1700' },
    });
    // Not `eventually`, which moves the clock.
    while (server.core.hub.size === 0) await nextTurn();
    const [exchange] = server.core.clients.list()[0].exchanges;
    expect(exchange.heldUntil! - exchange.at).toBe(1200);
    expect([1199, 1].map((ms) => (vi.advanceTimersByTime(ms), server.core.hub.size))).toEqual([1, 0]);
    expect(await reply).toMatchObject({ status: 200, text: '' });
    expect(exchange.durationMs).toBeCloseTo(1200);
  });

  test('a client that hangs up leaves nothing behind, and a look-alike stays', async () => {
    const { server, call } = await start();
    const hangUps = [new AbortController(), new AbortController()];
    for (const { signal } of hangUps) {
      call('POST', '/v1/cs/configs/listener', {
        form: listening,
        headers: { 'Long-Pulling-Timeout': '30000' },
        signal,
      }).catch(() => undefined);
    }
    const counts = () => [
      server.core.hub.size,
      server.core.clients.count,
      server.core.clients.listenersOf(keyNamed('app.yaml')).size,
    ];
    await eventually(() => expect(counts()).toEqual([2, 1, 1]));
    hangUps[0].abort();
    await eventually(() => expect(counts()).toEqual([1, 1, 1]));
    hangUps[1].abort();
    await eventually(() => expect(counts()).toEqual([0, 0, 0]));
  });

  test('takes a doubly encoded field, and answers a poll without a timeout in headers too', async () => {
    const { call, publish } = await start();
    await publish('a');
    const reply = await call('POST', '/v1/cs/configs/listener', {
      form: { 'Listening-Configs': 'app.yaml%02DEFAULT_GROUP%02%02%01' },
    });
    expect(reply.text).toBe('app.yaml%02DEFAULT_GROUP%01\n');
    expect(reply.headers['probe-modify-response']).toBe('app.yaml:DEFAULT_GROUP;');
  });

  test.each([
    ['', '30000', 'caused: invalid probeModify;'],
    ['a\x02G\x01', '30000', 'caused: invalid probeModify;'],
    ['a\x02G\x02\x02t\x02x\x01', '30000', 'caused: invalid probeModify;'],
    ['a\x02G\x02\x01'.repeat(10_001), '30000', 'caused: invalid probeModify;'],
    ['a\x02G\x02\x01', 'abc', 'caused: For input string: "abc";'],
    [
      'a\x02G\x02\x01a b\x02G\x02\x01',
      '30000',
      "caused: Param 'dataId' is illegal, illegal characters should not appear in the param.;",
    ],
  ])('refuses bad poll %#, and registers none of it', async (field, timeout, text) => {
    const { server, call } = await start();
    const reply = await call('POST', '/v1/cs/configs/listener', {
      form: { 'Listening-Configs': field },
      headers: { 'Long-Pulling-Timeout': timeout },
    });
    expect([reply.status, reply.text, server.core.hub.size]).toEqual([400, text, 0]);
  });

  test('listener queries show what each address holds', async () => {
    const { call, get } = await start();
    const headers = { 'Long-Pulling-Timeout': '30000', 'X-Real-IP': '10.0.0.5' };
    await call('POST', '/v1/cs/configs/listener', {
      form: { 'Listening-Configs': 'app.yaml\x02DEFAULT_GROUP\x02abc\x01' },
      headers,
    });
    expect(await get('/v1/cs/configs/listener', key)).toEqual({
      collectStatus: 200,
      lisentersGroupkeyStatus: { '10.0.0.5': 'abc' },
    });
    expect((await get('/v1/cs/listener', { ip: '10.0.0.5' })).lisentersGroupkeyStatus).toEqual({
      'app.yaml+DEFAULT_GROUP': 'abc',
    });
    expect((await get('/v3/admin/cs/config/listener', v3Key)).data.listenersStatus).toEqual({ '10.0.0.5': 'abc' });
  });
});

describe('requests', () => {
  test('are UTF-8 whatever they declare, with parameters in the query, the body or both', async () => {
    const { call } = await start();
    const headers = { 'content-type': 'application/x-www-form-urlencoded; charset=GBK' };
    await call('POST', '/v1/cs/configs', { query: key, body: 'content=中文 100%', headers });
    expect((await call('GET', '/v1/cs/configs', { query: key })).text).toBe('中文 100%');
    const large = '中'.repeat(100_000);
    await call('POST', '/v1/cs/configs', { query: { ...key, content: large } });
    expect((await call('GET', '/v1/cs/configs', { query: key })).headers['content-md5']).toBe(md5(large));
  });

  test('that are not UTF-8 are refused instead of stored garbled', async () => {
    const { server, call } = await start();
    for (const body of ['content=%D6%D0%CE%C4', Buffer.from('content=\xD6\xD0', 'latin1')]) {
      expect(await call('POST', '/v1/cs/configs', { query: key, body })).toMatchObject({
        status: 400,
        text: expect.stringContaining('not UTF-8'),
      });
    }
    expect(server.core.configs.list()).toEqual([]);
  });

  test('that declare too large a body are refused before it is sent', async () => {
    const { call } = await start();
    const reply = await call('POST', '/v1/cs/configs', {
      body: 'a',
      headers: { 'content-length': String(32 * 1024 * 1024 + 1) },
    });
    expect([reply.status, reply.text]).toEqual([400, 'caused: The request body is larger than 33554432 bytes.;']);
  });

  test('get the error shape of their API version', async () => {
    const { call, get, publish } = await start();
    expect(await call('GET', '/v1/cs/configs', { query: key })).toMatchObject({
      status: 404,
      text: 'config data not exist\n',
    });
    expect(await call('GET', '/v1/cs/configs', { query: { ...key, show: 'all' } })).toMatchObject({
      status: 200,
      text: '',
    });
    expect(await call('GET', '/v2/cs/config', { query: key })).toMatchObject({ status: 404, json: { code: 20004 } });
    expect(await call('GET', '/v3/client/cs/config', { query: v3Key })).toMatchObject({
      status: 200,
      json: { code: 20004 },
    });
    expect(await get('/v2/cs/config', { group: 'G' })).toMatchObject({ code: 10000, message: 'parameter missing' });
    expect(await get('/v2/cs/config', { group: 'G', dataId: 'a b' })).toMatchObject({ code: 20002 });
    await publish('a');
    const lost = await call('POST', '/v2/cs/config', { form: { ...key, content: 'b' }, headers: { casMd5: 'x' } });
    expect(lost).toMatchObject({ status: 500, json: { code: 20005 } });
    expect((await call('POST', '/datum.do')).status).toBe(404);
    expect((await call('PUT', '/v1/cs/configs')).status).toBe(405);
  });
});

describe('web pages', () => {
  test.each([
    { origin: 'http://127.0.0.1:3000' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site' },
    { host: 'rebound.example:8848' },
    { host: '127.0.0.1.example' },
  ])('are refused by %j', async (headers) => {
    const { server, publish } = await start();
    const reply = await publish('a', {}, headers);
    expect([reply.status, reply.headers['access-control-allow-origin'], server.core.configs.list()]).toEqual([
      403,
      undefined,
      [],
    ]);
  });

  test('programs are let in, and a host name once the user allows it', async () => {
    const { server, publish } = await start();
    for (const headers of [
      { 'sec-fetch-mode': 'cors' },
      { 'sec-fetch-site': 'none' },
      { host: 'LocalHost:1' },
      { host: '[::1]:1' },
      { host: 'host.docker.internal' },
    ]) {
      expect((await publish('a', {}, headers)).text).toBe('true');
    }
    const named = () => publish('a', {}, { host: 'nacos.corp:8848' });
    expect((await named()).text).toContain('nacos.corp is not allowed');
    expect(server.core.trace.refusals).toMatchObject([{ host: 'nacos.corp' }]);
    await server.core.access.allowHost('Nacos.Corp');
    expect((await named()).text).toBe('true');
    await server.core.access.disallowHost('nacos.corp');
    expect((await named()).status).toBe(403);
  });
});

test('v1, v2 and v3 share one store', async () => {
  const { call, get } = await start();
  await call('POST', '/v3/admin/cs/config', {
    form: { ...v3Key, namespaceId: 'public', content: 'a: 1', desc: 'main' },
  });
  expect(await get('/v2/cs/config', key)).toEqual({ code: 0, message: 'success', data: 'a: 1' });
  await call('POST', '/v2/cs/config', { form: { ...key, content: 'a: 2', configTags: 'x,y' } });
  expect((await get('/v3/client/cs/config', v3Key)).data).toMatchObject({
    content: 'a: 2',
    md5: md5('a: 2'),
    contentType: 'yaml',
    beta: false,
  });
  expect((await get('/v3/admin/cs/config', v3Key)).data).toMatchObject({
    namespaceId: 'public',
    desc: 'main',
    configTags: 'x,y',
  });
  const shown = await get('/v1/cs/configs', { ...key, show: 'all' });
  expect(shown).toMatchObject({ id: '1', tenant: '', content: 'a: 2', type: 'yaml', desc: 'main', use: null });
  expect((await call('DELETE', '/v1/cs/configs', { query: { delType: 'ids', ids: `${shown.id},99` } })).json.data).toBe(
    true,
  );
  expect((await get('/v3/admin/cs/config', v3Key)).code).toBe(20004);
});

test('a beta can be shown and stopped', async () => {
  const { call, get, publish } = await start();
  await publish('beta', {}, { betaIps: '127.0.0.1,10.0.0.5' });
  expect((await get('/v1/cs/configs', { ...key, beta: true })).data).toMatchObject({
    content: 'beta',
    betaIps: '127.0.0.1,10.0.0.5',
  });
  expect(JSON.parse((await get('/v3/admin/cs/config/beta', v3Key)).data.grayRule).expr).toBe('127.0.0.1,10.0.0.5');
  await publish('formal');
  expect((await call('DELETE', '/v1/cs/configs', { query: { ...key, beta: true } })).json).toEqual({
    code: 200,
    message: 'stop beta ok',
    data: true,
  });
  expect((await call('GET', '/v1/cs/configs', { query: key })).text).toBe('formal');
});

test('search is exact or by wildcard, in pages, and never shows a draft', async () => {
  const { server, get, publish } = await start();
  for (const dataId of ['app.yaml', 'app-dev.yaml', 'my_app.json', 'myXapp.json'])
    await publish(`name: ${dataId}`, { dataId });
  await publish('x', { tenant: 'dev' });
  await server.core.configs.edit(author, (editor) => editor.saveDraft(keyNamed('app-draft.yaml'), 'x', ''));
  const names = async (query, path = '/v1/cs/configs') =>
    (await get(path, { dataId: '', group: '', ...query })).pageItems.map((item) => item.dataId);

  expect(await names({ search: 'blur', dataId: 'app*' })).toEqual(['app.yaml', 'app-dev.yaml']);
  expect(await names({ search: 'blur', dataId: 'app' })).toEqual([]);
  expect(await names({ search: 'blur', dataId: '*_app*', types: 'json' })).toEqual(['my_app.json']);
  expect(await names({ search: 'accurate', dataId: 'app*' })).toEqual([]);
  expect(await names({ config_detail: 'name: *dev' }, '/v2/cs/config/searchDetail')).toEqual(['app-dev.yaml']);
  expect(await get('/v1/cs/configs', { search: 'accurate', pageNo: 2, pageSize: 3 })).toMatchObject({
    totalCount: 4,
    pagesAvailable: 2,
    pageItems: [{ content: 'name: myXapp.json' }],
  });
  expect((await get('/v3/admin/cs/config/list', { namespaceId: 'dev' })).data.pageItems).toMatchObject([
    { namespaceId: 'dev' },
  ]);
});

test('history rows of updates and deletes hold the content from before', async () => {
  const { call, get, publish } = await start();
  await publish('one');
  await publish('two');
  await call('DELETE', '/v1/cs/configs', { query: key });
  await publish('x', { dataId: 'other' });
  const { pageItems } = await get('/v1/cs/history', { ...key, search: 'accurate' });
  const rows = await Promise.all(pageItems.map(({ id }) => get('/v1/cs/history', { ...key, nid: id })));
  expect(rows.map((row) => [row.opType.trim(), row.content])).toEqual([
    ['D', 'two'],
    ['U', 'one'],
    ['I', 'one'],
  ]);
  expect((await get('/v2/cs/history/detail', { ...key, nid: rows[1].id })).data).toMatchObject({
    originalContent: 'one',
    updatedContent: 'two',
  });
  expect((await get('/v3/admin/cs/history/previous', { ...v3Key, id: 1 })).data.content).toBe('two');
  expect((await call('GET', '/v1/cs/history', { query: { ...key, dataId: 'other', nid: rows[0].id } })).status).toBe(
    403,
  );
  expect(await get('/v1/cs/history/configs', { tenant: '' })).toMatchObject([{ dataId: 'other' }]);
});

test('namespaces are created, renamed and, once empty, deleted', async () => {
  const { call, get, publish } = await start();
  const v1 = async (method, form) => (await call(method, '/v1/console/namespaces', { form })).json;
  expect(await v1('POST', { customNamespaceId: 'dev', namespaceName: 'Dev' })).toBe(true);
  expect(await v1('POST', { customNamespaceId: 'dev', namespaceName: 'Again' })).toBe(false);
  expect(
    (await call('POST', '/v3/admin/core/namespace', { form: { namespaceId: 'dev', namespaceName: 'x' } })).json.code,
  ).toBe(22002);
  expect(await v1('PUT', { namespace: 'dev', namespaceShowName: '开发' })).toBe(true);
  await publish('a', { tenant: 'dev' });
  expect((await get('/v1/console/namespaces')).data).toMatchObject([
    { namespace: '', type: 0 },
    { namespace: 'dev', namespaceShowName: '开发', configCount: 1 },
  ]);
  expect((await get('/v3/admin/core/namespace/list')).data[0].namespace).toBe('public');
  expect(await v1('DELETE', { namespaceId: 'dev' })).toBe(false);
  await call('DELETE', '/v1/cs/configs', { query: { ...key, tenant: 'dev' } });
  expect(await v1('DELETE', { namespaceId: 'dev' })).toBe(true);
  expect((await get('/v3/admin/core/namespace/check', { namespaceId: 'dev' })).data).toBe(0);
});

test('any login works on all three paths, and probes are not listed as clients', async () => {
  const { server, call, get } = await start();
  for (const path of ['/v1/auth/login', '/v1/auth/users/login', '/v3/auth/user/login']) {
    const { json } = await call('POST', path, { query: { username: 'team' }, form: { password: 'x' } });
    expect(json).toEqual({ accessToken: expect.any(String), tokenTtl: 18000, globalAdmin: true, username: 'team' });
  }
  expect((await call('GET', '/v1/console/health/readiness')).text).toBe('OK');
  expect(await get('/v1/console/server/state')).toMatchObject({
    startup_mode: 'standalone',
    server_port: String(server.port),
  });
  expect((await http(server.port, 'GET', '/nacos/serverlist')).text).toBe(server.address);
  expect(server.core.clients.count).toBe(0);
});
