import { expect, test } from 'vitest';
import { grpcConnection } from '../support/grpc.ts';
import { instanceAt, portsOf, serviceNamed } from '../support/naming.ts';
import { eventually, temporaryFolder } from '../support/server.ts';
import { harmlessOperations } from './relay.ts';
import { deskServer, following } from './support.ts';

const key = serviceNamed('pay', 'dev');
const request = { namespace: 'dev', groupName: 'DEFAULT_GROUP', serviceName: 'pay' };
const caller = { address: '127.0.0.1' };

test('subscribers get the team’s instances until one registers here, or as the user chose', async () => {
  const { team, desk, relay } = await following();
  const theirs = team.server.core.registry.openSession(caller);
  theirs.publish(key, [instanceAt(1)]);
  const [consumer, provider] = [await grpcConnection(desk.server), await grpcConnection(desk.server)];
  const { body } = await consumer.call('SubscribeServiceRequest', { ...request, subscribe: true });
  expect(portsOf(body.serviceInfo.hosts)).toEqual([1]);
  const hears = (ports: number[]) =>
    eventually(() => expect(portsOf(consumer.pushes.at(-1)!.body.serviceInfo.hosts)).toEqual(ports));

  theirs.publish(key, [instanceAt(1), instanceAt(2)]);
  await hears([1, 2]);
  await provider.call('InstanceRequest', {
    ...request,
    type: 'registerInstance',
    instance: { ip: '10.9.9.9', port: 9 },
  });
  await hears([9]);
  await desk.api.follow.chooseInstances.mutate({ key, seen: 'auto', choice: 'both' });
  await hears([1, 2, 9]);
  await expect(desk.api.follow.chooseInstances.mutate({ key, seen: 'auto', choice: 'mine' })).rejects.toThrow(
    'changed meanwhile',
  );
  await desk.api.follow.chooseInstances.mutate({ key, seen: 'both', choice: 'team' });
  await hears([1, 2]);
  await desk.api.follow.chooseInstances.mutate({ key, seen: 'team', choice: 'auto' });
  await hears([9]);
  provider.close();
  await hears([1, 2]);

  expect(harmlessOperations).toEqual(expect.arrayContaining(relay.operations()));
  expect(relay.text()).not.toContain('10.9.9.9');
  await desk.api.follow.stop.mutate({ remote: relay.address, forgetRecordings: true });
  await hears([]);
});

test.each([true, false])(
  'offline, lists come from the recording, and an unknown one is an error (gRPC: %s)',
  async (grpc) => {
    const dataDir = await temporaryFolder();
    const { team, desk, relay } = await following({ dataDir, followNamespaces: ['dev'] }, { grpc });
    team.server.core.registry.openSession(caller).publish(key, [instanceAt(1)]);
    expect(await desk.api.follow.recordAll.mutate()).toMatchObject({ services: 1, gaps: [] });
    await desk.server.close();
    relay.set('cut');

    const { http, api } = await deskServer({ dataDir, follow: relay.address });
    const list = (serviceName: string) =>
      http('GET', '/v1/ns/instance/list', { query: { serviceName, namespaceId: 'dev' } });
    expect(portsOf((await list('pay')).json.hosts)).toEqual([1]);
    expect((await http('GET', '/v1/ns/service/list', { query: { namespaceId: 'dev' } })).json.doms).toEqual(['pay']);
    expect((await api.services.get.query({ key }))?.team).toMatchObject({ live: false, count: 1 });
    expect((await list('other')).status).toBe(500);
    await http('POST', '/v1/ns/instance', {
      form: { serviceName: 'other', namespaceId: 'dev', ip: '10.9.9.9', port: 9 },
    });
    expect(portsOf((await list('other')).json.hosts)).toEqual([9]);
  },
);
