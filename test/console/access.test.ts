import { once } from 'node:events';
import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { loadRouter } from '../../server/console/router.ts';
import { TokenKeeper, LINK_LIFETIME_MS } from '../../server/console/token-keeper.ts';
import { consoleServer } from './test-server.ts';

async function statusOf(url: string, headers: Record<string, string> = {}, method: 'GET' | 'POST' = 'POST') {
  const { statusCode, body } = await request(url, {
    method,
    headers: { 'content-type': 'application/json', ...headers },
  });
  await body.dump();
  return statusCode;
}

test('every procedure needs the token, and takes it only from the header', async () => {
  const { server } = await consoleServer();
  const paths = Object.keys((await loadRouter())._def.procedures);
  expect(paths).toContain('configs.publish');
  for (const path of paths) {
    const url = `${server.consoleUrl}/api/trpc/${path}`;
    expect(await statusOf(`${url}?token=${server.consoleToken}`), path).toBe(401);
    expect(await statusOf(url, { authorization: `Bearer ${'x'.repeat(server.consoleToken.length)}` }), path).toBe(401);
  }
});

test('even with the token, other origins and unknown host names are refused', async () => {
  const { server, api } = await consoleServer();
  const call = (headers: Record<string, string>) =>
    statusOf(`${server.consoleUrl}/api/trpc/system.status`, {
      authorization: `Bearer ${server.consoleToken}`,
      ...headers,
    });
  expect(await call({ origin: server.consoleUrl, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await call({ origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await call({ origin: 'null' })).toBe(403);
  expect(await call({ 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await call({ host: 'nacos.corp' })).toBe(403);
  await api.settings.allowHost.mutate({ host: 'nacos.corp' });
  expect(await call({ host: 'nacos.corp' })).toBe(200);
});

test("a link's code is no token, and buys one only once", async () => {
  const { server, api } = await consoleServer();
  const link = new URL(await api.system.createLink.mutate());
  expect(link.href).not.toContain(server.consoleToken);
  const headers = { authorization: `Bearer ${link.hash.replace('#code=', '')}` };
  expect(await statusOf(`${link.origin}/api/trpc/system.status`, headers)).toBe(401);
  expect(await (await fetch(`${link.origin}/api/session`, { method: 'POST', headers })).text()).toBe(
    server.consoleToken,
  );
  expect(await statusOf(`${link.origin}/api/session`, headers)).toBe(401);
});

test('a code expires', () => {
  let now = 0;
  const tokenKeeper = new TokenKeeper('token', () => now);
  const [early, late] = [tokenKeeper.createCode(), tokenKeeper.createCode()];
  now = LINK_LIFETIME_MS - 1;
  expect(tokenKeeper.redeem(early)).toBe('token');
  now++;
  expect(tokenKeeper.redeem(late)).toBeUndefined();
});

test('live events go only to a socket that sent the token', async () => {
  const { server, publish } = await consoleServer();
  const connect = async (token?: string) => {
    const socket = new WebSocket(`${server.consoleUrl}/api/events`);
    onTestFinished(() => socket.terminate());
    const topics: string[][] = [];
    socket.on('message', (data) => topics.push(JSON.parse(String(data)).topics));
    await once(socket, 'open');
    if (token) socket.send(token);
    return { socket, topics };
  };
  const [silent, signedIn, wrong] = [await connect(), await connect(server.consoleToken), await connect('wrong')];
  expect((await once(wrong.socket, 'close'))[0]).toBe(4401);
  await expect.poll(() => signedIn.topics).toEqual([[]]);
  await publish('app.yaml', 'a: 1');
  await expect.poll(() => signedIn.topics.flat()).toContain('configs');
  expect([silent.topics, wrong.topics]).toEqual([[], []]);
});
