import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { switchName } from '../../server/client/layouts/index.ts';
import { Link } from '../../server/client/link.ts';
import { NamingClient, type NamingOptions } from '../../server/client/naming-client.ts';
import { Network } from '../../server/client/network.ts';
import type { ServerOptions } from '../../server/index.ts';
import { eventually, lastingPorts, temporaryFolder, testServer } from '../support/server.ts';
import { writeDeep } from './support.ts';

const orders = { group: 'DEFAULT_GROUP', name: 'orders' };
const stock = { group: 'DEFAULT_GROUP', name: 'stock' };
const at = (port: number, service = orders) => ({ ...service, ip: '127.0.0.1', port });

function namingClient(serverAddr: string, protocol: 'http' | 'grpc', options: NamingOptions = {}) {
  const network = new Network();
  const link = new Link({ serverAddr, protocol, network });
  const client = new NamingClient(link, options);
  const close = () => (link.close(), client.close());
  onTestFinished(close);
  const events: number[][] = [];
  const follow = (service = orders) => client.subscribe(service, ({ hosts }) => events.push(hosts.map((h) => h.port)));
  const until = (ports: number[], source: string, service = orders) =>
    eventually(() => {
      const value = client.instances(service);
      expect([value.hosts.map((host) => host.port).sort(), value.source]).toEqual([ports, source]);
    });
  return { client, network, events, follow, until, close, hurry: () => link.timeline.hurry() };
}

describe.each(['http', 'grpc'] as const)('over %s', (protocol) => {
  async function setUp(options?: ServerOptions) {
    const [server, home] = [await testServer(options), await temporaryFolder()];
    const provider = namingClient(server.address, protocol);
    const first = provider.client.register(at(1));
    const consumer = namingClient(server.address, protocol, { home });
    consumer.follow();
    await consumer.until([1], 'server');
    return { server, home, folder: join(home, 'nacos/naming/public'), provider, consumer, first };
  }

  test('a subscriber is pushed the instances of both protocols as they come and go', async () => {
    const { server, consumer, first, folder } = await setUp();
    namingClient(server.address, protocol === 'http' ? 'grpc' : 'http').client.register(at(2));
    await consumer.until([1, 2], 'server');
    await first.end();
    await consumer.until([2], 'server');
    expect(consumer.events.map((ports) => ports.sort())).toEqual([[1], [1, 2], [2]]);
    const cached = await readFile(join(folder, 'DEFAULT_GROUP%40%40orders'), 'utf8');
    expect(JSON.parse(cached)).toMatchObject({ hosts: [{ port: 2 }] });
  });

  test('it registers and subscribes again after the server has lost everything', async () => {
    const ports = await lastingPorts();
    const { server, provider, consumer } = await setUp(ports);
    await server.close();
    const again = await testServer(ports);
    namingClient(again.address, 'grpc').client.register(at(2));
    await eventually(() => {
      provider.hurry();
      consumer.hurry();
      expect(consumer.client.instances(orders).hosts).toHaveLength(2);
    });
  });

  test('the disk cache is read only with namingLoadCacheAtStart', async () => {
    const { server, home } = await setUp();
    await namingClient(server.address, protocol, { home }).until([], 'none');
    await namingClient(server.address, protocol, { home, namingLoadCacheAtStart: true }).until([1], 'cache');
  });

  test('the failover switch covers every service in 1.4.8, and only those with a file in 2.5.1', async () => {
    const { provider, consumer, folder } = await setUp();
    provider.client.register(at(5, stock));
    consumer.follow(stock);
    await consumer.until([5], 'server', stock);
    await writeDeep(join(folder, 'failover/DEFAULT_GROUP@@orders'), '{"hosts":[{"ip":"127.0.0.1","port":"9"}]}\r\n');
    await writeDeep(join(folder, 'failover/DEFAULT_GROUP@@stock'), '{\n"hosts":[{"ip":"127.0.0.1","port":6}]}');
    await writeDeep(join(folder, protocol === 'http' ? `failover${switchName}` : `failover/${switchName}`), '1\r\n');
    consumer.hurry();
    await consumer.until([9], 'failover');
    expect(consumer.client.files!.ignored).toEqual(['DEFAULT_GROUP@@stock']);
    await (protocol === 'http' ? consumer.until([], 'failover', stock) : consumer.until([5], 'server', stock));
    consumer.client.files!.setSwitch(false, new Map());
    consumer.hurry();
    await consumer.until([1], 'server');
    expect(consumer.events).toEqual(protocol === 'http' ? [[1], [5]] : [[1], [5], [9], [1]]);
  });
});

test('only 1.4.8 backs its lists up after 10 s', async () => {
  const server = await testServer();
  namingClient(server.address, 'grpc').client.register(at(1));
  const homes = { http: await temporaryFolder(), grpc: await temporaryFolder() };
  const consumers = (['grpc', 'http'] as const).map((each) =>
    namingClient(server.address, each, { home: homes[each] }),
  );
  for (const consumer of consumers) consumer.follow();
  for (const consumer of consumers) await consumer.until([1], 'server');
  const backedUp = (home: string) => existsSync(join(home, 'nacos/naming/public/failover/DEFAULT_GROUP%40%40orders'));
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 10_000);
  onTestFinished(() => clock.mockRestore());
  for (const consumer of consumers) consumer.hurry();
  await eventually(() => expect([backedUp(homes.http), backedUp(homes.grpc)]).toEqual([true, false]));
});
