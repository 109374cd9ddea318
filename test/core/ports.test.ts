import { once } from 'node:events';
import { connect } from 'node:http2';
import { createServer, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Changes } from '../../server/core/changes.ts';
import { listen } from '../../server/net/listen.ts';
import { Ports } from '../../server/net/ports.ts';
import { testServer } from '../support/server.ts';

test('free ports are found even if none fits beside those that the system picks', async () => {
  // The system picks from 32,768 up, which leaves no port this far above.
  const specs = [0, 33_000].map((offset) => ({ name: `plus ${offset}`, offset, createServer: () => createServer() }));
  const ports = new Ports(specs, '127.0.0.1', 0, new Changes());
  onTestFinished(() => ports.stop());
  await ports.start();
  expect(ports.status().state).toBe('running');
});

const hasIPv6 = Object.values(networkInterfaces()).some((card) => card?.some(({ address }) => address === '::1'));

async function otherProgram(host: string) {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen({ host, port: 0, ipv6Only: true }), 'listening');
  onTestFinished(() => void server.close());
  return { server, port: (server.address() as AddressInfo).port };
}

describe.each(['127.0.0.1', ...(hasIPv6 ? ['::1'] : [])])('a port on which a program answers at %s', (host) => {
  test('is taken', async () => {
    const { port } = await otherProgram(host);
    const server = createServer();
    await expect(listen(server, '127.0.0.1', port)).rejects.toMatchObject({ code: 'port-taken', facts: { port } });
    expect(server.listening).toBe(false);
  });

  test('is taken also on a system that would let it be bound, and free once the program has gone', async () => {
    vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
    onTestFinished(() => void vi.restoreAllMocks());
    const other = await otherProgram(host);
    const server = createServer();
    const bind = vi.spyOn(server, 'listen');
    await expect(listen(server, '127.0.0.1', other.port)).rejects.toMatchObject({ code: 'port-taken' });
    expect(bind).not.toHaveBeenCalled();

    await once(other.server.close(), 'close');
    const listening = await listen(server, '127.0.0.1', other.port);
    onTestFinished(() => listening.close());
    expect(listening.port).toBe(other.port);
  });
});

test.runIf(hasIPv6)('HTTP, gRPC and the console answer on ::1, whose callers count as 127.0.0.1', async () => {
  const server = await testServer();
  const url = `http://[::1]:${server.port}/nacos/v1/cs/configs?dataId=a&group=G`;
  await fetch(`${url}&content=beta`, { method: 'POST', headers: { betaIps: '127.0.0.1' } });
  expect(await (await fetch(url)).text()).toBe('beta');
  expect((await fetch(`http://[::1]:${server.consolePort}/api/trpc/system.status`)).status).toBe(401);

  const session = connect(`http://[::1]:${server.grpcPort}`).on('error', () => undefined);
  await once(session, 'remoteSettings');
  await Promise.all([new Promise((resolve) => session.on('close', resolve)), server.close()]);
});
