/** Each SDK writes its own files; the scan must know them, and the SDK must obey what we write among them. */
import { afterAll, beforeAll, describe, expect, test, type TestContext } from 'vitest';
import { eraOf } from '../../server/client/layouts/index.ts';
import { startServer, type Server } from '../../server/index.ts';
import { SdkFiles } from '../../server/tools/local-files/sdk-files.ts';
import { viewOf } from '../../server/tools/local-files/views/file-view.ts';
import { instanceAt, portsOf } from '../support/naming.ts';
import { author, md5 } from '../support/server.ts';
import { uuid } from '../tools/local-files/support.ts';
import { eventually } from './support/eventually.ts';
import { clientFor, otherServer, sdks, useSdks } from './support/scenario.ts';
import type { Sdk } from './support/sdks.ts';

useSdks();

const namespaces = ['', 'dev', uuid];
const name = { group: 'SHOP', dataId: 'app:v1.yaml' };
const [served, mine] = ['from: 服务端\n', 'from: 容灾文件\n'];
const [covered, uncovered] = ['订单', 'stock'].map((service) => ({ group: 'SHOP', service }));
let server: Server;

async function appOf(context: TestContext, sdk: Sdk, namespace: string) {
  const client = await clientFor(context, sdk, { address: server.address, namespace, env: { LC_ALL: 'C.UTF-8' } });
  const files = new SdkFiles({ home: client.home, servers: () => [server.address] });
  const list = async () => {
    const inventory = await files.scan();
    return inventory.files.map((file) => viewOf(inventory, file));
  };
  return { client, files, list };
}

async function checkConfigFiles({ client, files, list }: Awaited<ReturnType<typeof appOf>>, namespace: string) {
  const { sdk } = client;
  const key = { ...name, namespace: namespace || 'public' };
  const era = eraOf({ sdk: sdk.language, version: sdk.version });
  expect(await client.get(name)).toBe(served);
  const snapshots = async () => (await list()).filter(({ kind }) => kind === 'snapshot');
  await eventually(async () =>
    expect(await snapshots()).toMatchObject([
      { ...key, sdk: sdk.language, md5: md5(served), serverAddr: sdk.language === 'java' ? server.address : null },
    ]),
  );
  expect([...(await files.scan()).places.values()].flatMap(({ eras }) => eras)).toContain(era);
  expect((await list()).flatMap(({ problems }) => problems)).toEqual([]);
  if (era.failover === 'none') return;

  // The path inferred from the disk is the one computed from the version.
  const set = { action: 'set-failover', key, content: mine } as const;
  const computed = await files.preview({ ...set, sdk: sdk.name, serverAddr: server.address });
  const promisesCall = computed.effects.some(({ code }) => code === 'listener-while-in-sync') && namespace === uuid;
  if (promisesCall) {
    await client.listen(name);
    const listeners = () => [...server.core.clients.listenersOf(key)].map((each) => each.client.identity.sdkVersion);
    await eventually(() => expect(listeners()).toContain(sdk.version));
  }
  expect((await files.apply(set)).files).toEqual(computed.files);
  expect(await client.get(name)).toBe(mine);
  if (promisesCall) await client.untilReceived(name, mine);
  await files.apply({ ...set, content: '' });
  expect(await client.get(name)).toBe(era.failover === 'any' ? '' : served);
  await files.undo();
  await files.apply({ action: 'toggle', path: computed.files[0]!.path });
  expect(await client.get(name)).toBe(served);
  await files.undo();
  expect(await client.get(name)).toBe(mine);
  await files.apply({ action: 'clear-failover', key });
  expect(await client.get(name)).toBe(served);
}

async function checkNamingFiles({ client, files, list }: Awaited<ReturnType<typeof appOf>>, namespace: string) {
  const { sdk } = client;
  const lookUp = () => Promise.all([covered!, uncovered!].map(async (each) => portsOf(await client.instances(each))));
  const sees = (ports: number[][]) =>
    eventually(async () => expect(await lookUp()).toEqual(ports), { intervalMs: 250 });
  await client.subscribe(covered!);
  await sees([[7001], [7001]]);
  await eventually(async () =>
    expect(await list()).toContainEqual(
      expect.objectContaining({ ...covered, kind: 'naming-cache', namespace, instances: 1 }),
    ),
  );
  if (sdk.language !== 'java') return;

  const perService = eraOf({ sdk: 'java', version: sdk.version }).namingFailover === 'per-service';
  const others = perService ? [7001] : [];
  const setPort = (port: number) => {
    const instance = {
      ip: '127.0.0.1',
      port,
      weight: 1,
      healthy: true,
      enabled: true,
      clusterName: 'DEFAULT',
      metadata: { zone: '东' },
    };
    return files.apply({ action: 'set-instances', namespace, name: covered!, instances: [instance] });
  };
  await setPort(9001);
  const { warnings } = await files.apply({ action: 'switch', on: true, namespace });
  if (!perService) expect(warnings.map(({ values }) => values?.service)).toEqual(['SHOP@@stock']);
  await sees([[9001], others]);
  expect((await client.instances(covered!))[0]!.metadata).toEqual({ zone: '东' });
  if (perService) await eventually(() => expect(portsOf(client.notified(covered!).at(-1)!)).toEqual([9001]));
  await setPort(9002);
  await sees([[9002], others]);
  await files.apply({ action: 'switch', on: false, namespace });
  await sees([[7001], [7001]]);
}

describe.skipIf(otherServer)('SDK files', () => {
  beforeAll(async () => {
    server = await startServer();
    for (const namespace of namespaces) {
      await server.core.configs.publish({ ...name, namespace: namespace || 'public', content: served }, author);
    }
    const session = server.core.registry.openSession({ address: '127.0.0.1' });
    for (const each of [covered!, uncovered!]) {
      session.publish({ namespace: 'dev', group: each.group, name: each.service }, [instanceAt(7001)]);
    }
  });
  afterAll(() => server.close());

  const sharing = sdks.filter((sdk) => ['java@2.5.1', 'java@3.2.1'].includes(sdk.name));
  test.concurrent.skipIf(sharing.length < 2)(
    'Java 2.5.1 and 3.2.1 in one home each obey only their own override',
    async (context) => {
      const options = { address: server.address, env: { LC_ALL: 'C.UTF-8' } };
      const older = await clientFor(context, sharing[0]!, options);
      const newer = await clientFor(context, sharing[1]!, { ...options, home: older.home });
      const read = async () => [await older.get(name), await newer.get(name)];
      expect(await read()).toEqual([served, served]);
      const files = new SdkFiles({ home: older.home });
      const set = { action: 'set-failover', key: { ...name, namespace: 'public' }, content: mine } as const;
      await files.apply({ ...set, sdk: 'java@2.5.1' });
      expect(await read()).toEqual([mine, served]);
      await files.undo();
      await files.apply({ ...set, sdk: 'java@3.2.1' });
      expect(await read()).toEqual([served, mine]);
      await newer.close();
    },
  );

  test.concurrent.for(sdks)('$name', async (sdk, context) => {
    for (const namespace of namespaces) {
      const app = await appOf(context, sdk, namespace);
      // Naming comes first, so that the version is inferred from the naming cache alone.
      const cachesServices = sdk.language === 'java' || sdk.transport === 'grpc';
      if (namespace === 'dev' && cachesServices) await checkNamingFiles(app, namespace);
      await checkConfigFiles(app, namespace);
      await app.client.close();
    }
  });
});
