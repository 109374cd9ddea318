import { eventually } from '../../compat/support/eventually.ts';
import { NamingClient } from '../load/naming-client.ts';
import { GrpcNamingClient, UdpSubscriber } from '../load/naming-subscribers.ts';
import { openClients, shareOut } from '../load/share-out.ts';
import { atTwoSizes, expectEqual, type Bench } from '../two-sizes.ts';

const steps = {
  register: 'Registry, HTTP: register {size} services',
  registerGrpc: 'Registry, gRPC: register {size} services',
  list: 'Registry, HTTP: list the instances of each of {size} services',
  query: 'Registry, gRPC: query each of {size} services',
  names: 'Registry, HTTP: page through {size} service names, 100 at a time',
  services: 'Services page, console API: list {size} services',
  blacklist: 'Switches, console API: blacklist the address of {size} services, and lift that',

  registerOne: 'Registry, HTTP: register {size/2} instances of one service',
  batch: 'Registry, gRPC: register {size/2} instances in one batch',
  listOne: 'Registry, HTTP: add one to {size/2} instances and list them, 20 times',
  queryOne: 'Registry, gRPC: query {size/2} instances, 20 times',
  edit: 'Registry, HTTP: set and read 200 weights among {size/2} instances',
  detail: 'Services page, console API: a service of {size/2} instances',

  subscribe: 'Registry, gRPC: {size/20} clients connect and subscribe to 200 instances',
  push: 'Registry, gRPC: a change until {size/20} subscribers have it, with the wait of 50 ms',
  udp: 'Registry, UDP: a change until {size/20} subscribers have it, with the wait of 50 ms',
};
type RegistryBench = Bench<keyof typeof steps>;

const metadata = { version: '2.4.1', 机房: '华东一区', 'preserved.register.source': 'SPRING_CLOUD' };
/** Nobody beats here. */
const unending = JSON.stringify({
  ...metadata,
  'preserved.heart.beat.timeout': '600000',
  'preserved.ip.delete.timeout': '600000',
});
const instanceAt = (port: number) => ({ ip: '127.0.0.1', port, metadata });

async function manyServices({ size, api, time }: RegistryBench, http: NamingClient[], grpc: GrpcNamingClient[]) {
  const nameOf = (index: number) => `${index % 2 ? '支付' : 'providers:com.shop.Api'}-${(index * 7919) % size}`;
  await time('register', () =>
    shareOut(http, size, (client, index) => client.register({ service: nameOf(index), port: 1 }, unending)),
  );
  const registration = { type: 'registerInstance', instance: instanceAt(2) };
  await time('registerGrpc', () =>
    shareOut(grpc, size, (client, index) => client.call('InstanceRequest', nameOf(index), registration)),
  );
  await time('list', () =>
    shareOut(http, size, async (client, index) => expectEqual('Hosts', await client.countHealthy(nameOf(index)), 2)),
  );
  await time('query', () =>
    shareOut(grpc, size, async (client, index) => expectEqual('Hosts', await client.count(nameOf(index)), 2)),
  );
  const names: string[] = [];
  await time('names', async () => {
    for (let page = 1; page <= size / 100; page++) names.push(...(await http[0]!.serviceNames(page, 100)));
  });
  expectEqual('Names', new Set(names).size, size);
  await api.services.list.query({ search: 'The first call loads the router.' });
  expectEqual('Services', (await time('services', () => api.services.list.query({ search: '' }))).total, size);
  await time('blacklist', async () => {
    for (const listed of [true, false]) {
      await api.switches.setBlacklisted.mutate({ list: 'publishers', ip: '127.0.0.1', listed });
      expectEqual('Hosts', await http[0]!.countHealthy(nameOf(0)), listed ? 0 : 2);
    }
  });
}

async function oneService({ size, api, time }: RegistryBench, http: NamingClient[], grpc: GrpcNamingClient) {
  const count = size / 2;
  const key = { namespace: 'public', group: 'DEFAULT_GROUP', name: '订单服务' };
  const at = (index: number) => ({ service: key.name, port: 1 + index });
  await time('registerOne', () => shareOut(http, count, (client, index) => client.register(at(index), unending)));
  const instances = Array.from({ length: count }, (_, port) => instanceAt(port));
  await time('batch', () => grpc.call('BatchInstanceRequest', 'batch', { type: 'batchRegisterInstance', instances }));
  await time('listOne', () =>
    shareOut([http[0]!], 20, async (client, added) => {
      await client.register(at(count + added), unending);
      // The load generator's own connection is slow on replies of megabytes.
      const reply = await fetch(`http://127.0.0.1:${client.port}/nacos/v1/ns/instance/list?serviceName=${key.name}`);
      expectEqual('Hosts', ((await reply.json()) as { hosts: unknown[] }).hosts.length, count + added + 1);
    }),
  );
  await time('queryOne', () =>
    shareOut([grpc], 20, async () => expectEqual('Hosts', await grpc.count('batch'), count)),
  );
  await time('edit', () =>
    shareOut(http, 200, async (client, index) => {
      await client.setWeight(at(index), 7);
      expectEqual('Weight', await client.weightOf(at(index)), 7);
    }),
  );
  expectEqual('Instances', (await time('detail', () => api.services.get.query({ key })))?.serving, count + 20);
}

async function manySubscribers(bench: RegistryBench, http: NamingClient[]) {
  const { time, port } = bench;
  const count = bench.size / 20;
  const register = (service: string, port: number) => http[0]!.register({ service, port }, unending);
  for (let port = 1; port <= 200; port++) for (const service of ['grpc', 'udp']) await register(service, port);
  const allHave = (clients: { pushed: number }[], instances: number) =>
    eventually(() => expectEqual('Told', clients.filter(({ pushed }) => pushed === instances).length, count), {
      intervalMs: 2,
    });

  const grpc = openClients(bench, count, () => new GrpcNamingClient(port));
  await time('subscribe', () =>
    shareOut(http, count, (_, index) => grpc[index]!.call('SubscribeServiceRequest', 'grpc', { subscribe: true })),
  );
  // Each new subscriber is sent its list once more.
  await allHave(grpc, 200);
  await time('push', () => register('grpc', 201).then(() => allHave(grpc, 201)));

  const udp = openClients(bench, count, () => new UdpSubscriber());
  await shareOut(http, count, async (client, index) => client.countHealthy('udp', await udp[index]!.port));
  await time('udp', () => register('udp', 201).then(() => allHave(udp, 201)));
}

export default atTwoSizes({
  order: 115,
  sizes: [2000, 20_000],
  steps,
  async run(bench) {
    const http = openClients(bench, 8, () => new NamingClient(bench.port));
    const grpc = openClients(bench, 8, () => new GrpcNamingClient(bench.port));
    await manyServices(bench, http, grpc);
    await oneService(bench, http, grpc[0]!);
    await manySubscribers(bench, http);
  },
});
