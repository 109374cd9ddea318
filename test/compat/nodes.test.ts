/** Nodes as processes of their own on one MariaDB, killed while they work. */
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { confdesk, tempFolder, whenReady } from '../cli/support.ts';
import { doors } from '../reliability/doors.ts';
import { hasMariaDb, startMariaDb } from '../support/mariadb.ts';
import { newDatabase, startLink } from '../support/nodes.ts';
import { boot2_7, startJvm } from './spring/spring-app.ts';
import { eventually } from './support/eventually.ts';
import { openApi } from './support/open-api.ts';
import { freeNacosPort } from './support/ports.ts';
import { clientFor, otherServer } from './support/scenario.ts';
import { sdkNamed } from './support/sdks.ts';

const patiently = (check: () => unknown) => eventually(check, { timeoutMs: 90_000 });

async function database() {
  const db = await startMariaDb();
  onTestFinished(db.stop);
  return { db, ...(await newDatabase(db)) };
}

async function startProcess(url: string) {
  const port = await freeNacosPort();
  const args = ['serve', '--port', String(port), '--console-port', '0', '--data-dir', await tempFolder()];
  const start = () => whenReady(confdesk(args, { env: { ...process.env, CONFDESK_MYSQL: url } }));
  let running = await start();
  const { address } = running;
  return {
    port,
    address,
    api: openApi(address),
    kill: () => running.stop('SIGKILL'),
    revive: async () => (running = await start()),
  };
}

/** What an app holds that keeps polling one node, whatever befalls the node. */
async function listenAt(port: number, dataIds: string[]) {
  const { awaitChange, read } = await doors['nacos-http']({ port }, 'app');
  const held = new Map<string, string | undefined>(dataIds.map((dataId) => [dataId, undefined]));
  const stop = new AbortController();
  const loop = (async () => {
    while (!stop.signal.aborted) {
      try {
        for (const dataId of await awaitChange!(held, stop.signal)) held.set(dataId, await read(dataId));
      } catch {
        await sleep(50);
      }
    }
  })();
  onTestFinished(() => (stop.abort(), loop));
  return held;
}

describe.skipIf(!hasMariaDb || otherServer)('several nodes', () => {
  test('lose no acknowledged write and no listener to node kills, database kills and a cut link', async () => {
    const { db, url, sql } = await database();
    const link = await startLink(db.port);
    const nodes = [await startProcess(url()), await startProcess(url(link.port))];
    // One writer for each name, so its value is the last one acknowledged, or one whose outcome it never learned.
    const dataIds = Array.from({ length: 8 }, (_, at) => `k${at}`);
    const names = dataIds.map((dataId) => ({ dataId, group: 'DEFAULT_GROUP', possible: new Set<string>() }));
    const listeners = await Promise.all(nodes.map(({ port }) => listenAt(port, dataIds)));
    const acknowledged: string[] = [];
    let isOver = false;
    const writers = names.map(async ({ possible, ...name }) => {
      for (let turn = 0; !isOver; turn++) {
        const content = `${name.dataId}-${turn}`;
        try {
          await nodes[turn % 2]!.api.publish(name, content);
          possible.clear();
          possible.add(content);
          acknowledged.push(content);
        } catch (error) {
          if (/fetch failed|terminated|may or may not/.test(String(error))) possible.add(content);
        }
        await sleep(10);
      }
    });
    const faults = [
      ...nodes.map((node) => () => node.kill().then(node.revive)),
      db.crash,
      async () => (link.cut(), await sleep(1000), (link.isCut = false)),
      async () => {
        link.isSilent = true;
        await expect(nodes[1]!.api.publish({ dataId: 'refused', group: 'G' }, 'x')).rejects.toThrow(
          /does not answer|may or may not/,
        );
        await patiently(() => nodes[0]!.api.publish({ dataId: 'taken', group: 'G' }, 'x'));
        link.isSilent = false;
        await patiently(() => nodes[1]!.api.get({ dataId: 'taken', group: 'G' }));
      },
    ];
    for (const fault of faults) {
      const count = acknowledged.length;
      await patiently(() => expect(acknowledged.length).toBeGreaterThan(count + 50));
      // Each fault meets nodes that have recovered from the last.
      for (const { api } of nodes) await patiently(() => api.publish({ dataId: 'probe', group: 'G' }, 'x'));
      await fault();
    }
    isOver = true;
    await Promise.all(writers);

    const kept = (await sql('SELECT content FROM config_info UNION ALL SELECT content FROM his_config_info')).flat();
    expect(acknowledged.filter((content) => !kept.includes(content))).toEqual([]);
    for (const { possible, ...name } of names) {
      const [[stored]] = (await sql(`SELECT content FROM config_info WHERE data_id = '${name.dataId}'`)) as [[string]];
      expect([...possible]).toContain(stored);
      for (const node of nodes) await patiently(async () => expect(await node.api.get(name)).toBe(stored));
      for (const held of listeners) await patiently(() => expect(held.get(name.dataId)).toBe(stored));
    }
  });

  test('keep Java, Go and Spring apps served while each of three is killed', async (context) => {
    const { url } = await database();
    const nodes = [await startProcess(url()), await startProcess(url()), await startProcess(url())];
    const address = nodes.map((node) => node.address).join();
    const name = { dataId: 'orders.properties', group: 'DEFAULT_GROUP' };
    const service = { service: 'orders', group: 'DEFAULT_GROUP' };
    await nodes[0]!.api.publish(name, 'shop.greeting=0');

    const jvm = await startJvm(boot2_7, { bootstrapStarter: true });
    onTestFinished(jvm.close);
    await jvm.setFiles({
      'bootstrap.yml': `spring.application.name: orders\nspring.cloud.nacos.server-addr: ${address}\n`,
    });
    const [clients] = await Promise.all([
      Promise.all(
        ['java@1.4.8', 'java@2.5.1', 'go@2.3.5'].map((sdk) => clientFor(context, sdkNamed(sdk), { address })),
      ),
      jvm.driver.call('start', { beans: true, args: ['--server.port=0', '--server.address=127.0.0.1'] }),
    ]);
    for (const [at, client] of clients.entries()) {
      await client.listen(name);
      await client.register(service, { port: 7001 + at });
    }
    const springPort = Number((await jvm.driver.call<any>('environment')).values['local.server.port']);
    const everyone = new Set([7001, 7002, 7003, springPort]);
    const healthyPorts = (instances: { port: number; healthy: boolean }[]) =>
      new Set(instances.filter(({ healthy }) => healthy).map(({ port }) => port));

    let value = 0;
    for (const victim of nodes) {
      const survivors = nodes.filter((node) => node !== victim);
      for (let turn = 0; turn < 20; turn++) {
        if (turn === 10) void victim.kill();
        await survivors[turn % 2]!.api.publish(name, `shop.greeting=${++value}`);
      }
      await patiently(async () => {
        for (const client of clients) expect(client.received(name).at(-1)).toBe(`shop.greeting=${value}`);
        expect(await jvm.driver.call('beans')).toMatchObject({ scoped: String(value) });
      });
      await victim.kill();
      await victim.revive();
    }

    // Until the dead nodes' leases end, their records could stand in for apps that never registered again.
    for (const node of nodes) {
      const get = async (path: string) => (await fetch(`http://${node.address}/nacos/${path}`)).text();
      await patiently(async () => {
        expect(await get('actuator/prometheus')).toMatch(/name="ipCount"} 4\n[^]*confdesk_nodes 3\n/);
        expect(healthyPorts(JSON.parse(await get('v1/ns/instance/list?serviceName=orders')).hosts)).toEqual(everyone);
      });
    }
    await sleep(10_000);
    for (const client of clients)
      await patiently(async () => expect(healthyPorts(await client.instances(service))).toEqual(everyone));
  });
});
