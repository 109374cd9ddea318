/**
 * Each scenario runs a real Java client and a simulated one side by side, against one server and on the SDK's own
 * timers. After every step both must have had the same listener calls and hold the same files.
 */
import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, type TestContext } from 'vitest';
import { cacheFolder, configPaths } from '../../server/client/layouts/index.ts';
import { startServer } from '../../server/index.ts';
import { Simulator } from '../../server/tools/simulator/index.ts';
import { contentsOf } from '../cli/support.ts';
import { writeDeep } from '../client/support.ts';
import { author, keyNamed, lastingPorts, md5 } from '../support/server.ts';
import { eventually } from './support/eventually.ts';
import { startClient, type SdkClient } from './support/sdk-client.ts';
import { sdkNamed } from './support/sdks.ts';

const name = { dataId: 'app.yaml', group: 'DEFAULT_GROUP' };
const id = 'twin';
const configLongPollTimeout = 10_000;
/** Longer than the 5 s at which a gRPC client looks around, to show that nothing comes. */
const quietMs = 6000;

async function twins({ onTestFinished }: TestContext, version: string, namespace: string) {
  const sdk = sdkNamed(`java@${version}`);
  const folder = await mkdtemp(join(tmpdir(), 'confdesk-parity-'));
  const [home, dataDir] = [join(folder, 'home'), join(folder, 'data')];
  await writeDeep(join(home, 'made'), '');
  const options = { ...(await lastingPorts()), dataDir, sdkHome: folder };
  let server = await startServer(options);
  const { address } = server;
  // The simulator lives in a server of its own, so that it outlasts the outage.
  const host = await startServer({ sdkHome: folder });
  const simulator = host.tools.get(Simulator);
  const key = keyNamed(name.dataId, namespace || 'public');
  let java: SdkClient | undefined;
  onTestFinished(async () => {
    await Promise.all([java?.close(), host.close(), server.close()]);
    await rm(folder, { recursive: true, force: true });
  });

  const twin = async () => (await simulator.detail(id))!;
  const filesIn = async (root: string) =>
    existsSync(join(root, 'nacos/config')) ? contentsOf(join(root, 'nacos/config')) : {};

  return {
    get server() {
      return server;
    },
    stopServer: () => server.close(),
    startServer: async () => void (server = await startServer(options)),
    publish: (content: string) => server.core.configs.edit(author, (editor) => editor.publish({ ...key, content })),
    remove: () => server.core.configs.edit(author, (editor) => editor.remove(key)),

    /** Starts or restarts both apps, whose `getConfig` must give `expected`. */
    async boot(expected: string | null | 'throws') {
      const first = !java;
      await java?.close();
      if (!first) await simulator.control([id], 'kill');
      java = await startClient(sdk, { address, namespace, home, properties: { configLongPollTimeout } });
      expect(await java.get(name).catch(() => 'throws')).toBe(expected);
      await java.listen(name);
      const plan = { name: id, serverAddr: address, protocol: sdk.transport, namespace, configLongPollTimeout };
      await (first ? simulator.start({ ...plan, keys: [name] }) : simulator.control([id], 'restart'));
      await eventually(async () => {
        const [value] = (await twin()).values;
        expect(value!.error ? 'throws' : value!.content).toBe(expected);
      });
    },

    async setFailover(content: string | null) {
      const version = { sdk: 'java', version: sdk.version } as const;
      const path = configPaths(cacheFolder(home, version), version, address, { ...name, namespace }).failover!;
      // Java 1.4.8 rereads the file in a tight loop, and would deliver a half-written one.
      await (content === null ? rm(path) : writeDeep(`${path}.new`, content).then(() => rename(`${path}.new`, path)));
      await simulator.setFailover(id, name, content);
    },

    /** Waits until both have told the server that they hold this, and have had its answer. */
    async inSync(content: string | null) {
      await eventually(() => {
        const reported = [...server.core.clients.listenersOf(key)].map((holding) => holding.reportedMd5);
        expect(reported).toEqual(Array(2).fill(content === null ? '' : md5(content)));
      });
      // Java gives no sign of that. In steps, so that time in which the machine stands still does not count.
      for (let step = 0; step < 20; step++) await sleep(50);
    },

    /** `calls` are those since the last boot. */
    agree: (calls: (string | null)[], snapshot: string | undefined) =>
      eventually(async () => {
        const simulated = await twin();
        expect({ java: java!.received(name), twin: simulated.calls.map((call) => call.content) }).toEqual({
          java: calls,
          twin: calls,
        });
        const files = await filesIn(home);
        expect(await filesIn(simulated.home!)).toEqual(files);
        const found = Object.entries(files).find(([path]) => /_nacos[\\/]snapshot/.test(path))?.[1];
        expect(found && Buffer.from(found, 'base64').toString()).toBe(snapshot);
      }),
  };
}

describe.concurrent.each(['1.4.8', '2.5.1'])('the simulator and Java %s', (version) => {
  test('first load, change, delete, 403, outage and boot from the snapshot', async (context) => {
    const both = await twins(context, version, '');
    const second = '\uFEFF二: 2\r\n';
    await both.publish('one');
    await both.boot('one');
    await both.inSync('one');
    await both.agree([], 'one');

    await both.publish(second);
    await both.agree([second], second);
    await both.remove();
    await both.agree([second, null], undefined);
    await both.publish('three');
    await both.agree([second, null, 'three'], 'three');

    const denial = both.server.core.faults.add({ kind: 'status', status: 403 });
    await both.publish('four');
    await both.boot('throws');
    await both.agree([], 'three');
    both.server.core.faults.remove(denial.id);
    await both.agree(['four'], 'four');

    await both.stopServer();
    await both.boot('four');
    await both.agree([], 'four');
    await both.startServer();
    await both.publish('five');
    await both.agree(['five'], 'five');
  });

  test('a failover file is created, edited and removed, and is there at a boot', async (context) => {
    const both = await twins(context, version, '0f8fad5b-d9cb-469f-a165-70867728950e');
    await both.publish('one');
    await both.boot('one');
    await both.inSync('one');

    await both.setFailover('local');
    await both.agree(['local'], 'one');
    await both.setFailover('edited');
    await both.agree(['local', 'edited'], 'one');

    // Java 2.5.1 keeps the file's content until its next push or full sync.
    const afterRemoval = version === '1.4.8' ? ['local', 'edited', 'one'] : ['local', 'edited'];
    await both.setFailover(null);
    await sleep(quietMs);
    await both.agree(afterRemoval, 'one');
    await both.publish('two');
    await both.agree([...afterRemoval, 'two'], 'two');

    await both.setFailover('at boot');
    await both.boot('at boot');
    await both.publish('unseen');
    // It also passes on no edit of a file that was there before its listener.
    await both.setFailover('edited again');
    await sleep(quietMs);
    await both.agree(version === '1.4.8' ? ['edited again'] : [], 'two');
  });
});
