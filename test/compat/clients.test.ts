import { readFile, writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { cacheFolder, configPaths, parseSdk } from '../../server/client/layouts/index.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { consoleServer } from '../console/test-server.ts';
import { letTimePass } from '../support/apps.ts';
import { author, keyNamed, md5 } from '../support/server.ts';
import { startClient } from './support/sdk-client.ts';
import { allSdks, sdkNamed, type Sdk } from './support/sdks.ts';

const key = keyNamed('app.yaml');
const name = { dataId: key.dataId, group: key.group };
const slowly = { timeout: 60_000 };

/** A server with one config, and a process of each SDK that has read it and listens to it. */
async function listening(sdks: Sdk[]) {
  const started = await consoleServer();
  const { server, api, publish } = started;
  await publish(key.dataId, 'v: 1');
  const apps = await Promise.all(
    sdks.map(async (sdk) => {
      const app = await startClient(sdk, { address: server.address });
      onTestFinished(app.close);
      await app.get(name);
      await app.listen(name);
      return app;
    }),
  );
  await expect.poll(() => server.core.hub.size, slowly).toBe(sdks.length);
  const clients = async () => (await api.clients.list.query()).rows.filter((row) => row.listening > 0);
  return { ...started, apps, clients };
}

test('three gRPC clients on one IP are three: a gray release or a fault picks one, and each can be asked', async () => {
  const { server, api, publish, apps, clients } = await listening(
    ['java@2.2.3', 'java@2.5.1', 'java@3.2.1'].map(sdkNamed),
  );
  const rows = await clients();
  expect([rows.length, new Set(rows.map(({ ip }) => ip)).size]).toEqual([3, 1]);
  const ids = apps.map(({ sdk }) => rows.find(({ sdkVersion }) => sdkVersion === sdk.version)!.id);
  const [plain, grayed, faulted] = apps as [(typeof apps)[0], (typeof apps)[0], (typeof apps)[0]];

  const gray = { name: 'one', priority: 1, rule: labelIn(Label.id, [ids[1]!]) };
  await server.core.configs.publish({ ...key, content: 'v: gray 灰', gray }, author);
  await api.faults.add.mutate({ effect: { kind: 'status', status: 500 }, target: labelIn(Label.id, [ids[2]!]) });
  await publish(key.dataId, 'v: 2');
  await Promise.all([plain.untilReceived(name, 'v: 2'), grayed.untilReceived(name, 'v: gray 灰')]);
  await expect
    .poll(async () => (await api.clients.holdings.query({ id: ids[2]! })).rows, slowly)
    .toMatchObject([{ standing: 'behind', holdup: 'fault' }]);

  const answers = await Promise.all(ids.map((id) => api.clients.ask.query({ id, key })));
  const held = (content: string) => ({ content, md5: md5(content) });
  expect(answers).toMatchObject([
    { server: held('v: 2'), memory: held('v: 2'), snapshot: held('v: 2') },
    { server: held('v: gray 灰'), memory: held('v: gray 灰'), snapshot: held('v: gray 灰') },
    { server: held('v: 2'), memory: held('v: 1'), snapshot: held('v: 1') },
  ]);
  answers.forEach(({ snapshotDir }, index) => expect(snapshotDir).toContain(apps[index]!.home));

  const sdk = parseSdk(plain.sdk.name);
  const { snapshot } = configPaths(cacheFolder(plain.home, sdk), sdk, server.address, { ...key, namespace: '' });
  expect(await readFile(snapshot, 'utf8')).toBe('v: 2');
  await writeFile(snapshot, 'edited: by hand');
  expect(await api.clients.ask.query({ id: ids[0]!, key })).toMatchObject({
    memory: held('v: 2'),
    snapshot: held('edited: by hand'),
  });
  const none = { content: null, md5: '' };
  expect(await api.clients.ask.query({ id: ids[0]!, key: keyNamed('other') })).toMatchObject({
    memory: none,
    snapshot: none,
  });

  await api.faults.clear.mutate();
  await faulted.untilReceived(name, 'v: 2');
  expect([...plain.received(name), ...faulted.received(name)]).not.toContain('v: gray 灰');
});

test('two identical Java 1.4.8 processes are one group, and neither spins under a gray release', async () => {
  const { server, apps, clients } = await listening(['java@1.4.8', 'java@1.4.8'].map(sdkNamed));
  await expect.poll(clients, slowly).toMatchObject([{ processes: 2, sdkVersion: '1.4.8' }]);
  const gray = { name: 'group', priority: 1, rule: labelIn(Label.id, [(await clients())[0]!.id]) };
  await server.core.configs.publish({ ...key, content: 'v: gray', gray }, author);
  await Promise.all(apps.map((app) => app.untilReceived(name, 'v: gray')));
  await expect.poll(clients, slowly).toMatchObject([{ processes: 2, behind: 0 }]);

  // A spinning client makes five requests a second.
  const settled = { ...server.core.trace.totals };
  await sleep(2000);
  expect(server.core.trace.totals).toEqual(settled);
});

test('with every SDK, a push is traced to its end, and the doctor finds nothing wrong with an app that also registers', async () => {
  const { server, api, publish, apps } = await listening(allSdks);
  await publish(key.dataId, 'v: 2');
  await Promise.all(apps.map((app) => app.untilReceived(name, 'v: 2')));
  const [latest] = await api.pushes.list.query();
  const behind = async () =>
    (await api.pushes.get.query({ id: latest!.id }))!.lanes.rows.filter(({ holdup }) => holdup);
  expect(latest!.listeners).toBe(allSdks.length);
  await expect.poll(behind, { timeout: 20_000 }).toEqual([]);

  await Promise.all(
    apps.map((app, index) =>
      app.register({ service: `app-${index}`, group: key.group }, { port: 8080, ip: '127.0.0.1' }),
    ),
  );
  await expect
    .poll(() => server.core.registry.services.list().filter(({ exists }) => exists), slowly)
    .toHaveLength(apps.length);
  letTimePass(server, 60_000);
  expect((await api.doctor.examine.query({ wait: true })).findings).toEqual([]);
});
