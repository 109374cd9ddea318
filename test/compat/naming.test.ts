/** One process per SDK is both a provider and a subscriber of one service. The steps build on each other. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer, type Server } from '../../server/index.ts';
import { http } from '../support/http.ts';
import { instanceAt, portsOf, probeTarget, serviceNamed } from '../support/naming.ts';
import { eventually } from './support/eventually.ts';
import { freeNacosPort } from './support/ports.ts';
import { newConfigName, otherServer, sdks, useSdks } from './support/scenario.ts';
import { startClient, type SdkClient } from './support/sdk-client.ts';

useSdks();

const shop = { service: 'shop', group: 'RETAIL' };
const shopKey = serviceNamed('shop', 'public', 'RETAIL');
const config = newConfigName();
/** Shorter than the defaults, which test/core/registry.test.ts covers, and longer than Node's first beat takes. */
const metadata = {
  'preserved.heart.beat.interval': '1000',
  'preserved.heart.beat.timeout': '11000',
  'preserved.ip.delete.timeout': '12000',
  note: 'a&b=100% 商店',
};
const everyone = sdks.map((_, index) => 7001 + index);

let dataDir: string;
let server: Server;
const clients: SdkClient[] = [];
/** Go, Node and Python ignore an empty list, so one persistent instance is always there. */
let anchor: Awaited<ReturnType<typeof probeTarget>>;

const admin = async (path: string, body?: string) => {
  const reply = await http(server.sofaPort!, body === undefined ? 'GET' : 'POST', path, { body });
  return reply.json;
};
const publish = (content: string) =>
  server.core.configs.publish({ ...config, namespace: 'public', content }, { via: 'test' });
const registered = () => portsOf(server.core.registry.services.view(shopKey, { address: '' }).instances);
const heard = (client: SdkClient) => portsOf(client.notified(shop).at(-1) ?? []);
const byName = <Value>(among: SdkClient[], value: (client: SdkClient) => Value) =>
  Object.fromEntries(among.map((client) => [client.sdk.name, value(client)]));
const withAnchor = (ports: number[]) => portsOf([...ports, anchor.port].map((port) => ({ port })));
const allHear = (ports: number[], among = clients) =>
  eventually(() => expect(byName(among, heard)).toEqual(byName(among, () => ports)));

async function restart() {
  const { port } = server;
  await server.close();
  server = await startServer({ dataDir, port, sofaPort: 0 });
}

describe.skipIf(otherServer)('naming', () => {
  beforeAll(async () => {
    dataDir = await mkdtemp(join(tmpdir(), 'confdesk-naming-'));
    server = await startServer({ dataDir, port: await freeNacosPort(), sofaPort: 0 });
    anchor = await probeTarget(() => undefined);
    await server.core.registry.register(shopKey, instanceAt(anchor.port, { ephemeral: false }), { address: '::1' });
    await publish('before');
    await Promise.all(
      sdks.map(async (sdk, index) => (clients[index] = await startClient(sdk, { address: server.address }))),
    );
    await Promise.all(clients.map(async (client) => (await client.listen(config), client.subscribe(shop))));
  });

  afterAll(async () => {
    await Promise.all(clients.map((client) => client.close()));
    anchor.close();
    await server.close();
    await rm(dataDir, { recursive: true });
  });

  test('every SDK registers and discovers all the others', async () => {
    await Promise.all(clients.map((client, index) => client.register(shop, { port: everyone[index], metadata })));
    await allHear(withAnchor(everyone));
    for (const client of clients) {
      const instances = await client.instances(shop, { subscribe: false });
      const providers = instances.filter(({ port }) => port !== anchor.port);
      expect(providers, client.sdk.name).toMatchObject(everyone.map(() => ({ healthy: true, weight: 1, metadata })));
    }
  });

  test('every SDK registers and removes a persistent instance', async () => {
    const instance = { port: anchor.port, ephemeral: false };
    await Promise.all(
      clients.map(async (client) => {
        const service = `static-${client.sdk.name.replace('@', '-')}`;
        const leases = () => [...server.core.registry.services.existing(serviceNamed(service)).registrations.values()];
        await client.register({ service, group: 'DEFAULT_GROUP' }, instance);
        expect(leases(), client.sdk.name).toMatchObject([{ lease: 'persistent' }]);
        await client.deregister({ service, group: 'DEFAULT_GROUP' }, instance);
        expect(leases(), client.sdk.name).toEqual([]);
      }),
    );
  });

  test('stop-push holds back configs and instances, and on resume everyone gets only the latest', async () => {
    await eventually(() => expect(server.core.hub.size).toBe(clients.length));
    await admin('/stopPushDataSwitch/open');
    const listens = server.core.trace.totals.listen;
    await publish('skipped');
    await publish('latest');
    await server.core.registry.overlays.edit(shopKey, [instanceAt(anchor.port)], () => ({ enabled: false }));
    // Longer than the 10 s after which Java 1.x and Node ask again.
    await sleep(11_000);
    // Python 1.x has no subscription on the server: it only asks.
    const subscribers = clients.filter(({ sdk }) => sdk.name !== 'python@1.0.0');
    expect(byName(subscribers, heard)).toEqual(byName(subscribers, () => withAnchor(everyone)));
    expect(server.core.trace.totals.listen - listens).toBeLessThan(4 * clients.length);

    await admin('/stopPushDataSwitch/close');
    await allHear(everyone);
    for (const client of clients) {
      await client.untilReceived(config, 'latest');
      expect(client.received(config)).not.toContain('skipped');
    }
    await server.core.registry.overlays.edit(shopKey, [instanceAt(anchor.port)], () => undefined);
  });

  test('a blacklisted publisher is hidden; every switch outlasts a restart, and every SDK recovers', async () => {
    // The anchor counts as registered from ::1.
    const blacklist = JSON.stringify({ FORBIDDEN_PUB: { IP_FULL: ['::1'] } });
    expect(await admin('/blacklist/update', blacklist)).toMatchObject({ success: true });
    expect(await admin('/blacklist/update', '{"FORBIDDEN_PUB":')).toMatchObject({ success: false });
    await allHear(everyone);

    await admin('/stopPushDataSwitch/open');
    await admin('/renewSwitch/disable');
    await restart();
    await publish('held');
    // Python 1.x's polling stops for good at the first request that fails, whatever the server.
    await clients.find(({ sdk }) => sdk.name === 'python@1.0.0')?.subscribe(shop);
    await eventually(() => expect([registered(), server.core.hub.size]).toEqual([everyone, clients.length]));
    expect(server.core.switches.active()).toEqual(['stopPush', 'blacklist', 'renewal', 'expiry']);
    expect(clients.flatMap((client) => client.received(config))).not.toContain('held');

    await admin('/renewSwitch/enable');
    await admin('/stopPushDataSwitch/close');
    for (const client of clients) await client.untilReceived(config, 'held');
    await allHear(everyone);
    await admin('/blacklist/update', '{}');
    await allHear(withAnchor(everyone));
  });

  test('a blacklisted subscriber gets an empty list until it is taken off', async () => {
    await admin('/blacklist/update', JSON.stringify({ FORBIDDEN_SUB_BY_PREFIX: { IP_FULL: ['127.0.0.1'] } }));
    await allHear(
      [],
      clients.filter(({ sdk }) => sdk.language === 'java'),
    );
    await admin('/blacklist/update', '{}');
    await allHear(withAnchor(everyone));
  });

  test('every SDK follows a list so long that they all share one encoding of it', async () => {
    const crowd = Array.from({ length: 100 }, (_, index) => 8001 + index);
    const session = server.core.registry.openSession({ address: '127.0.0.1' });
    for (const ports of [crowd, crowd.slice(1), []]) {
      session.publish(
        shopKey,
        ports.map((port) => instanceAt(port, { metadata: { note: metadata.note } })),
      );
      await allHear(withAnchor([...everyone, ...ports]));
    }
  });

  test('with renewal off, beats keep nobody alive', async () => {
    const { heartbeats } = server.core.registry;
    await admin('/renewSwitch/session/disable');
    const beating = clients.filter(({ sdk }) => sdk.transport === 'http').length;
    await eventually(() => expect(heartbeats.totals.expired).toBeGreaterThanOrEqual(beating));
    await admin('/renewSwitch/session/enable');
    await eventually(() => expect(registered()).toEqual(withAnchor(everyone)));
  });

  test.skipIf(process.platform === 'win32')('with expiry off, an app at a breakpoint stays registered', async () => {
    await admin('/renewSwitch/data/disable');
    for (const client of clients) client.driver.setPaused(true);
    // A silent connection is otherwise closed after 27 s.
    await sleep(30_000);
    const { instances } = server.core.registry.services.view(shopKey, { address: '' }, [], true);
    for (const client of clients) client.driver.setPaused(false);
    expect(portsOf(instances)).toEqual(withAnchor(everyone));
    await admin('/renewSwitch/data/enable');
    await allHear(withAnchor(everyone));
  });

  test('the others see an instance leave when it deregisters or its process is killed', async () => {
    const providers = await Promise.all(sdks.map((sdk) => startClient(sdk, { address: server.address })));
    try {
      const extras = everyone.map((port) => port + 100);
      await Promise.all(providers.map((client, index) => client.register(shop, { port: extras[index], metadata })));
      await allHear(withAnchor([...everyone, ...extras]));
    } finally {
      await Promise.all(providers.map((client) => client.close()));
    }
    await Promise.all(
      clients.map(async (client, index) => {
        await client.deregister(shop, { port: everyone[index] });
        // A beat that crosses that call registers the instance again: Python 1.x stops beating only after the answer.
        if (client.sdk.transport === 'http') await client.deregister(shop, { port: everyone[index] });
      }),
    );
    expect(registered().filter((port) => everyone.includes(port))).toEqual([]);
    await allHear([anchor.port]);
  });
});
