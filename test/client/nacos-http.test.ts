import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { NacosHttp, type NacosHttpOptions } from '../../server/client/nacos-http.ts';
import { parseServerAddress } from '../../server/client/server-address.ts';
import { wordsOf } from '../../server/model/messages/message.ts';
import { testServer } from '../support/server.ts';
import { configClient, deadAddress, named, stubServer } from './support.ts';

function nacosHttp(options: NacosHttpOptions) {
  const http = new NacosHttp(options);
  onTestFinished(() => http.close());
  return http;
}

test.each([
  ['nacos.test', { host: 'nacos.test', port: 8848, contextPath: '/nacos', secure: false }],
  ['nacos.test:80', { port: 80 }],
  ['[::1]:1234', { host: '::1', port: 1234, name: '[::1]:1234' }],
  ['https://nacos.test/', { secure: true, port: 443, contextPath: '/nacos' }],
  ['http://nacos.test:8848/team/nacos/', { port: 8848, contextPath: '/team/nacos' }],
])('reads the address %s', (address, expected) => {
  expect(parseServerAddress(address)).toMatchObject(expected);
});

test.each(['a:b', 'a:70000', 'a:0', ':80', 'ftp://a', 'http://user:secret@a'])('refuses the address %s', (address) => {
  expect(() => parseServerAddress(address)).toThrow(/^(?!.*secret).*server address/);
});

test('it rotates past dead and failing servers, and stays with the one that answers', async () => {
  let failures = 0;
  const failing = await stubServer((_request, response) => void (failures++, response.writeHead(503).end()));
  const good = await stubServer((_request, response) => response.end('ok'));
  const http = nacosHttp({ serverAddr: `${await deadAddress()}, ${failing.address};${good.address}`, maxRetry: 0 });
  for (let round = 0; round < 5; round++) expect((await http.ok({ path: '/x' })).server).toBe(good.address);
  expect(failures).toBeLessThanOrEqual(1);
});

test('a read is retried maxRetry times; a write that may have landed never is', async () => {
  const methods: unknown[] = [];
  const { address } = await stubServer((request) => void (methods.push(request.method), request.socket.destroy()));
  const http = nacosHttp({ serverAddr: address, maxRetry: 2 });
  await expect(http.request({ path: '/x' })).rejects.toMatchObject({ code: 'unreachable' });
  await expect(http.request({ method: 'POST', path: '/x' })).rejects.toMatchObject({ facts: { sent: true } });
  expect(methods).toEqual(['GET', 'GET', 'GET', 'POST']);
});

test('a silent server times out', async () => {
  const { address } = await stubServer(() => undefined);
  await expect(nacosHttp({ serverAddr: address }).request({ path: '/x', timeoutMs: 50 })).rejects.toThrow(/in time/);
});

test("a failed connection is explained in the reader's language, without Node's text", async () => {
  const why = (serverAddr: string) =>
    nacosHttp({ serverAddr, maxRetry: 0 })
      .request({ path: '/x' })
      .catch((error) => wordsOf(error.reason, 'zh-CN'));
  const { address: hangsUp } = await stubServer(({ socket }) => socket.destroy());
  const { address: notHttp } = await stubServer(({ socket }) => socket.end('SSH-2.0\r\n'));
  expect(await why(await deadAddress())).toContain('（连接被拒绝）');
  expect(await why(hangsUp)).toContain('（连接已关闭）');
  expect(await why(notHttp)).toContain('（其响应不是 HTTP）');
  expect(await why(`https://${hangsUp}`)).toContain('（TLS 握手失败');
});

test('it logs in once, through the newer path if the old one is gone, and keeps the password out of URLs', async () => {
  const seen: string[] = [];
  const { address } = await stubServer(async (request, response) => {
    seen.push(`${request.url} ${request.headers.authorization ?? (await text(request))}`);
    if (request.url!.includes('/v1/auth')) response.writeHead(410).end();
    else response.end('{"accessToken":"T","tokenTtl":18000}');
  });
  const http = nacosHttp({ serverAddr: address, username: 'me', password: 'p&w' });
  await Promise.all([http.ok({ path: '/x' }), http.ok({ path: '/x' })]);
  expect(seen).toEqual([
    '/nacos/v1/auth/users/login username=me&password=p%26w',
    '/nacos/v3/auth/user/login username=me&password=p%26w',
    '/nacos/x Bearer T',
    '/nacos/x Bearer T',
  ]);
});

test('a refused login matters only once a request is refused too', async () => {
  const { address } = await stubServer(({ url }, response) => {
    if (url!.endsWith('/open')) response.end();
    else response.writeHead(403).end(url!.endsWith('/login') ? 'user not found!' : '');
  });
  const http = nacosHttp({ serverAddr: address, username: 'me' });
  await http.ok({ path: '/open' });
  await expect(http.ok({ path: '/closed' })).rejects.toThrow(/login as "me" failed.*user not found!/);
});

test.each(['http', 'grpc'] as const)('an address server leads a %s client to the server', async (protocol) => {
  const server = await testServer();
  const asked: unknown[] = [];
  const endpoint = await stubServer(({ url }, response) =>
    response.end(asked.push(url) > 1 ? `${server.address}\r\n` : ''),
  );
  const client = configClient({ endpoint: endpoint.address, namespace: 'dev', protocol, username: 'me' });
  await client.publish(named('a'), 'one');
  expect(await client.read(named('a'))).toMatchObject({ content: 'one' });
  expect(asked).toEqual(Array(2).fill('/nacos/serverlist?namespace=dev'));
});
