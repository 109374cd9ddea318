/** test/fixtures/tls holds a throwaway authority's certificate, and one that it issued for 127.0.0.1. */
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import * as tls from 'node:tls';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resolveTarget } from '../../server/cli/target.ts';
import { AdminClient } from '../../server/client/admin/index.ts';
import { readCaFile } from '../../server/client/ca-file.ts';
import { listen } from '../../server/net/listen.ts';
import { freeNacosPort } from '../compat/support/ports.ts';
import { consoleServer } from '../console/test-server.ts';
import { deskServer } from '../follow/support.ts';
import { eventually, temporaryFolder } from '../support/server.ts';
import { configClient, deadAddress, named, stubServer } from './support.ts';

const fixture = (name: string) => fileURLToPath(new URL(`../fixtures/tls/${name}`, import.meta.url));
const caFile = fixture('ca.pem');
const ca = readFileSync(caFile, 'utf8');
const ignore = () => undefined;

/** A server with the config `a`, which is also served over TLS on both of its ports. */
async function team() {
  const { server, publish } = await consoleServer();
  await publish('a', 'one');
  const port = await freeNacosPort();
  const identity = { key: readFileSync(fixture('server.key')), cert: readFileSync(fixture('server.pem')) };
  for (const offset of [0, 1000]) {
    const front = tls.createServer({ ...identity, ALPNProtocols: ['h2', 'http/1.1'] }, (socket) =>
      pipeline(socket, connect(Number(server.address.split(':')[1]) + offset, '127.0.0.1'), socket, ignore),
    );
    const listening = await listen(front, '127.0.0.1', port + offset);
    onTestFinished(() => listening.close());
  }
  return { http: server.address, https: `https://127.0.0.1:${port}` };
}

async function localProxy(login?: string) {
  const asked: string[] = [];
  const admits = ({ headers }) => !login || headers['proxy-authorization'] === `Basic ${btoa(login)}`;
  const server = createServer((incoming, response) => {
    asked.push(incoming.method!);
    if (!admits(incoming)) return void response.writeHead(407).end();
    const onward = request(incoming.url!, { method: incoming.method, headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    pipeline(incoming, onward, ignore);
  }).on('connect', (incoming, socket) => {
    asked.push('CONNECT');
    if (!admits(incoming)) return void socket.end('HTTP/1.1 407 Login\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(incoming.url!.split(':')[1]), '127.0.0.1'), socket, ignore);
  });
  const listening = await listen(server, '127.0.0.1', 0);
  onTestFinished(() => listening.close());
  return { proxy: `127.0.0.1:${listening.port}`, asked };
}

function setEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

function check(options) {
  const admin = new AdminClient(options);
  return admin.check().finally(() => admin.close());
}

test("a company's certificate is named, and trusted for the remote that is given its authority", async () => {
  const dataDir = await temporaryFolder();
  const [{ api }, { https: address }] = [await consoleServer({ dataDir }), await team()];
  await expect(api.remotes.add.mutate({ name: 'a', address })).rejects.toThrow(
    /^(?!.*(running|proxy)).*"nacos.test", issued by "Example Corp CA".*--ca FILE/,
  );
  await api.remotes.add.mutate({ name: 'a', address, caFile });
  expect(await api.remotes.edit.mutate({ name: 'a', address })).toMatchObject({ caFile });
  await expect(api.remotes.add.mutate({ name: 'b', address })).rejects.toThrow('not trusted');
  expect(await check(await resolveTarget({ server: address, dataDir }))).toMatchObject({ implementation: 'confdesk' });
  await expect(check({ serverAddr: address.replace('127.0.0.1', 'localhost'), ca })).rejects.toThrow(
    'is for IP Address:127.0.0.1',
  );
});

test('a certificate file may be DER, and anything else is refused by name', async () => {
  const file = join(await temporaryFolder(), 'corp.cer');
  await expect(readCaFile(file)).rejects.toThrow('corp.cer cannot be read');
  await writeFile(file, new X509Certificate(ca).raw);
  expect(await readCaFile(file)).toBe(new X509Certificate(ca).toString());
  await expect(readCaFile(fixture('server.key'))).rejects.toThrow('not a certificate file');
});

test.each([
  ['http', 'http', 'GET'],
  ['http', 'https', 'CONNECT'],
  ['grpc', 'http', 'CONNECT'],
  ['grpc', 'https', 'CONNECT'],
] as const)('a %s client reads over %s through a proxy', async (protocol, scheme, method) => {
  const [addresses, { proxy, asked }] = [await team(), await localProxy()];
  const client = configClient({ serverAddr: addresses[scheme], protocol, ca, proxy });
  expect(await client.read(named('a'))).toMatchObject({ content: 'one' });
  expect(asked).toEqual([method]);
});

test("following goes by the remote's authority and proxy", async () => {
  const [desk, { https: address }, { proxy, asked }] = [await deskServer(), await team(), await localProxy()];
  await desk.api.remotes.add.mutate({ name: 'team', address, caFile, proxy });
  await desk.api.follow.start.mutate({ remote: 'team', namespaces: [], keep: [] });
  await desk.reaches('live');
  expect(await desk.value('a')).toBe('one');
  expect(await desk.api.follow.status.query()).toMatchObject({ protocol: 'grpc' });
  // Services have a connection of their own.
  const before = asked.length;
  await desk.http('GET', '/v1/ns/instance/list', { query: { serviceName: 'pay' } });
  await eventually(() => expect(asked.slice(before)).toEqual(['CONNECT']));
  await desk.server.close();
});

test('the certificate is checked through a proxy too', async () => {
  const [{ https }, { proxy }] = [await team(), await localProxy()];
  await expect(check({ serverAddr: https, proxy })).rejects.toThrow('Example Corp CA');
});

test.each(['http', 'https'] as const)('a proxy that is away or wants a login is named, over %s', async (scheme) => {
  const [{ [scheme]: serverAddr }, { proxy }, dead] = [await team(), await localProxy('me:p@ss'), await deadAddress()];
  await expect(check({ serverAddr, ca, proxy: dead })).rejects.toThrow(`at the proxy ${dead}`);
  await expect(check({ serverAddr, ca, proxy })).rejects.toThrow('wants a login');
  setEnv('HTTPS_PROXY', `http://me:p%40ss@${proxy}`);
  expect(await check({ serverAddr, ca, proxy })).toMatchObject({ implementation: 'confdesk' });
});

test("the environment's proxy is offered when a direct connection fails, and never used unasked", async () => {
  const [{ api }, { http: address }, { proxy, asked }] = [await consoleServer(), await team(), await localProxy()];
  setEnv('HTTPS_PROXY', `http://me:secret@${proxy}`);
  await api.remotes.add.mutate({ name: 'a', address });
  await expect(api.remotes.add.mutate({ name: 'b', address: await deadAddress() })).rejects.toThrow(
    `--proxy ${proxy},`,
  );
  expect(asked).toEqual([]);
  await expect(api.remotes.edit.mutate({ name: 'a', address, proxy: `me:x@${proxy}` })).rejects.toThrow('not stored');
  expect(await api.remotes.edit.mutate({ name: 'a', address, proxy })).toMatchObject({ proxy });
  expect(asked).toContain('GET');
});

test("a link from Nacos's console is an address", async () => {
  const [{ api }, { http }] = [await consoleServer(), await team()];
  const address = `http://${http}/nacos/index.html#/configurationManagement?dataId=a,b&accessToken=secret`;
  expect(await api.remotes.add.mutate({ name: 'a', address })).toMatchObject({ address: `http://${http}/nacos/` });
  expect(await check({ serverAddr: address })).toMatchObject({ implementation: 'confdesk' });
});

test('a server with no context path is found', async () => {
  const { api } = await consoleServer();
  const { address } = await stubServer(({ url }, response) => {
    if (url!.startsWith('/v1/')) response.end(JSON.stringify({ version: '2.5.1', totalCount: 0 }));
    else response.writeHead(404).end();
  });
  for (const given of [address, `http://${address}/index.html#/login`]) {
    expect(await api.remotes.add.mutate({ name: given.slice(0, 4), address: given })).toMatchObject({
      address: `http://${address}//`,
      server: { version: '2.5.1' },
    });
  }
});
