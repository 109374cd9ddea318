import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, type TestContext } from 'vitest';
import { recoverDataFolder } from '../../../server/data-folder.ts';
import { startServer, type Server } from '../../../server/index.ts';
import type { LabelRule } from '../../../server/model/label-rule.ts';
import { polarisOffsets } from '../../../server/protocols/polaris/index.ts';
import { author, keyNamed } from '../../support/server.ts';
import { eventually } from '../support/eventually.ts';
import { freePorts } from '../support/ports.ts';
import { clientFor, otherServer } from '../support/scenario.ts';
import { prepare } from '../support/sdk-cache.ts';
import { sdkNamed } from '../support/sdks.ts';
import { go, java, polarisApp } from './sdks.ts';

const [longPoller, grpcClient] = [sdkNamed('node@2.6.3'), sdkNamed('go@2.3.5')];
const key = keyNamed('conf/订单 app.yaml');

async function serverFor({ onTestFinished }: TestContext, options = {}) {
  const server = await startServer({ polarisPort: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

const publish = (server: Server, content: string, at = key) => server.core.configs.publish({ ...at, content }, author);
const publishGray = (server: Server, content: string, rule: LabelRule) =>
  server.core.configs.publish({ ...key, content, gray: { name: 'canary', priority: 1, rule } }, author);
const stopGray = (server: Server) => server.core.configs.edit(author, (editor) => editor.stopGray(key, 'canary'));
const untilWatches = (server: Server, count: number) => eventually(() => expect(server.core.hub.size).toBe(count));
const untilAllReceived = (server: Server) =>
  eventually(() =>
    expect(server.core.pushes.list()[0]!.deliveries.map((each) => typeof each.receivedMs)).toEqual(['number']),
  );

describe.skipIf(otherServer).concurrent('Polaris SDKs', () => {
  beforeAll(() =>
    Promise.all([go, java, longPoller, grpcClient].map((sdk) => prepare(sdk.recipe))).then(() => undefined),
  );

  describe.each([go, java])('$language', (sdk) => {
    test('follows a change, a rollback, a gray release, a delete and a re-create, as one client', async (context) => {
      const server = await serverFor(context);
      const { configs, clients } = server.core;
      await publish(server, 'a: 1 # 一');
      const app = await polarisApp(context, sdk, server.polarisPort!);
      expect(await app.open(key)).toBe('a: 1 # 一');
      await untilWatches(server, 1);

      await publish(server, 'a: 2');
      await app.untilReceived(key, 'a: 2');
      await untilAllReceived(server);
      await configs.restore(key, configs.history(key).at(-1)!.id, author);
      await app.untilReceived(key, 'a: 1 # 一');
      await publishGray(server, 'a: gray', [{ label: 'CLIENT_IP', operator: 'regex', values: ['^127\\.'] }]);
      await app.untilReceived(key, 'a: gray');
      await stopGray(server);
      await app.untilReceived(key, 'a: 1 # 一');
      await configs.remove(key, author);
      await app.untilReceived(key, null);
      await untilAllReceived(server);
      await publish(server, 'a: 3');
      await app.untilReceived(key, 'a: 3');
      await untilAllReceived(server);

      expect(clients.list().map(({ identity }) => [identity.protocol, identity.sdk])).toEqual([
        ['polaris', sdk.language],
      ]);
      expect(server.core.trace.totals.listen).toBeLessThan(12);
      expect(server.core.trace.refusals).toEqual([]);
    });

    test('writes through drafts, lists its group, and gets result codes that change nothing', async (context) => {
      const server = await serverFor(context);
      const { configs } = server.core;
      const app = await polarisApp(context, sdk, server.polarisPort!);
      const other = keyNamed('b.txt');
      await expect(app.call('update', key, { content: 'a: 1' })).rejects.toThrow('400202');
      await expect(app.call('publish', key)).rejects.toThrow('400202');
      await expect(app.call('create', { ...key, group: 'a b' }, { content: 'a: 1' })).rejects.toThrow('400801');
      await expect(app.call('create', { ...key, namespace: 'a b' }, { content: 'a: 1' })).rejects.toThrow('400110');
      expect([...configs.all()]).toEqual([]);

      await app.call('create', key, { content: 'a: 1' });
      await app.call('update', key, { content: 'a: 2' });
      const drafted = configs.get(key);
      await expect(app.call('create', key, { content: 'a: 3' })).rejects.toThrow('400201');
      expect(configs.get(key)).toBe(drafted);
      // Go 1.6.1 panics when it opens a file that is not found.
      if (sdk === java) expect(await app.open(key)).toBe(null);
      await app.call('publish', key);
      await eventually(async () => expect(await app.open(key)).toBe('a: 2'));

      expect(await app.list(key)).toEqual([key.dataId]);
      await publish(server, 'b', other);
      await eventually(async () => expect((await app.list(key)).sort()).toEqual([other.dataId, key.dataId]));
      await Promise.all([key, other].map((each) => configs.remove(each, author)));
      await eventually(async () => expect(await app.list(key)).toEqual([]));
    });

    test('keeps updating after a restart, and after a restore on a running or a stopped server', async (context) => {
      const dataDir = await mkdtemp(join(tmpdir(), 'confdesk-test-'));
      context.onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
      const options = { dataDir, polarisPort: await freePorts(Object.values(polarisOffsets)) };
      let server = await serverFor(context, options);
      await publish(server, 'backed up');
      await server.core.backups.take();
      const [backup] = await server.core.backups.list();
      const app = await polarisApp(context, sdk, options.polarisPort);
      await app.open(key);
      await publish(server, 'before the restart');
      await app.untilReceived(key, 'before the restart');

      await server.close();
      server = await serverFor(context, options);
      await untilWatches(server, 1);
      await publish(server, 'after the restart');
      await app.untilReceived(key, 'after the restart');
      await untilAllReceived(server);
      expect(server.core.clients.list()).toHaveLength(1);

      await server.core.backups.restore((await server.core.backups.preview(backup!.name, author)).id);
      await app.untilReceived(key, 'backed up');
      await server.core.backups.take();
      const [later] = await server.core.backups.list();
      await publish(server, 'after the restore');
      await app.untilReceived(key, 'after the restore');

      await server.close();
      await recoverDataFolder(dataDir, later!.name);
      server = await serverFor(context, options);
      await app.untilReceived(key, 'backed up');
      await publish(server, 'after the recovery');
      await app.untilReceived(key, 'after the recovery');
    });
  });

  test('a gray rule on an own label reaches one of two Go apps at the same address', async (context) => {
    const server = await serverFor(context);
    await publish(server, 'formal');
    const [canary, plain] = await Promise.all(
      ['7', '70'].map((shard) => polarisApp(context, go, server.polarisPort!, { shard })),
    );
    await Promise.all([canary!.open(key), plain!.open(key)]);
    await untilWatches(server, 2);
    await publishGray(server, 'gray', [{ label: 'shard', operator: 'range', values: ['1~10'] }]);
    await canary!.untilReceived(key, 'gray');
    await untilAllReceived(server);
    await publish(server, 'formal 2');
    await plain!.untilReceived(key, 'formal 2');
    await stopGray(server);
    await canary!.untilReceived(key, 'formal 2');
    expect(plain!.received(key)).not.toContain('gray');
    expect(
      server.core.clients
        .list()
        .map(({ labels }) => labels.shard)
        .sort(),
    ).toEqual(['7', '70']);
  });

  test('a publish through any protocol reaches a long poller, a gRPC client and Polaris clients', async (context) => {
    const server = await serverFor(context);
    const shared = keyNamed('shared.yaml');
    const name = { dataId: shared.dataId, group: shared.group };
    await publish(server, 'start', shared);
    const nacos = await Promise.all(
      [longPoller, grpcClient].map((sdk) => clientFor(context, sdk, { address: server.address })),
    );
    const polaris = await Promise.all([go, java].map((sdk) => polarisApp(context, sdk, server.polarisPort!)));
    await Promise.all([...nacos.map((client) => client.listen(name)), ...polaris.map((app) => app.open(shared))]);
    await untilWatches(server, 4);

    const publishers: Record<string, (content: string) => Promise<unknown>> = {
      'Nacos HTTP': (content) => nacos[0]!.publish(name, content),
      'Nacos gRPC': (content) => nacos[1]!.publish(name, content),
      'Polaris Go': (content) =>
        polaris[0]!.call('update', shared, { content }).then(() => polaris[0]!.call('publish', shared)),
      'Polaris Java': (content) => polaris[1]!.call('upsert', shared, { content }),
      'Polaris HTTP': (content) =>
        fetch(`http://127.0.0.1:${server.polarisPort}/v1/UpsertAndPublishConfigFile`, {
          method: 'POST',
          body: JSON.stringify({ namespace: 'default', group: shared.group, fileName: shared.dataId, content }),
        }),
    };
    for (const [content, publishWith] of Object.entries(publishers)) {
      await publishWith(content);
      await Promise.all(nacos.map((client) => client.untilReceived(name, content)));
      await Promise.all(polaris.map((app) => app.untilReceived(shared, content)));
    }

    const before = server.core.configs.get(shared);
    await expect(polaris[1]!.call('upsert', shared, { content: 'stale', md5: '0'.repeat(32) })).rejects.toThrow(
      '409000',
    );
    expect(server.core.configs.get(shared)).toBe(before);
  });
});
