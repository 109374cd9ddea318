/** Runs against the real Nacos at CONFDESK_COMPAT_SERVER, in namespaces that it makes for itself. */
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AdminClient, inParallel } from '../../server/client/admin/index.ts';
import { NacosHttp } from '../../server/client/nacos-http.ts';
import type { PortableConfig } from '../../server/model/transfer.ts';
import { portableConfigs } from '../../server/transfer/exports/collect.ts';
import { confdesk } from '../cli/support.ts';
import { author, temporaryFolder, testServer } from '../support/server.ts';
import { textsIn, uploadZip } from '../transfer/support.ts';

const { CONFDESK_COMPAT_SERVER: serverAddr = '', NACOS_USERNAME: username, NACOS_PASSWORD: password } = process.env;

const samples = (namespace: string): PortableConfig[] =>
  (
    [
      ['DEFAULT_GROUP', 'app.yaml', 'yaml', '\uFEFFname: 配置\r\nlist:\n  - 😀\r\n', '主配置: "a" #1 😀\nsecond line'],
      ['DEFAULT_GROUP', 'App.yaml', 'text', 'differs by case', 'yes'],
      ['dubbo', 'com.shop.Orders:1.0:blue.configurators', 'json', '{"a": 1}', '1.10'],
      ['123', '1.10', 'properties', 'a=1\n'.repeat(20_000), 'x '.repeat(60).trim()],
      ['true', 'beans.xml', 'xml', '<a/>', 'null'],
      ['DEFAULT_GROUP', '.env', 'toml', 'a = 1', 'hidden'],
      ['DEFAULT_GROUP', 'page', 'html', '<p> </p> ', 'page'],
    ] as const
  ).map(([group, dataId, type, content, description]) => ({
    namespace,
    group,
    dataId,
    content,
    details: { type, description, appName: 'shop' },
  }));

const essentials = (configs: readonly (PortableConfig | undefined)[]) =>
  Object.fromEntries(
    configs.map((config) => [
      `${config?.group}/${config?.dataId}`,
      [config?.content, config?.details?.type, config?.details?.description, config?.details?.appName],
    ]),
  );

async function start() {
  const options = { serverAddr, username, password };
  const [admin, http] = [new AdminClient(options), new NacosHttp(options)];
  const namespace = `transfer-${randomUUID().slice(0, 8)}`;
  const [dataDir, scratch] = [await temporaryFolder(), await temporaryFolder()];
  const server = await testServer({ dataDir });
  const configs = samples(namespace);
  onTestFinished(async () => {
    await inParallel(configs, (key) => admin.remove(key)).finally(() => (admin.close(), http.close()));
  });
  const { configs: local } = server.core;
  return {
    admin,
    http,
    server,
    namespace,
    scratch,
    configs,
    isV3: Number.parseInt((await admin.info()).version ?? '') >= 3,
    here: async () => essentials(await portableConfigs(local, local.list(namespace))),
    there: async () => essentials(await inParallel(await admin.list(namespace), (key) => admin.read(key))),
    async run(...args: string[]) {
      const { code, stdout, stderr } = await confdesk([...args, '-n', namespace, '--data-dir', dataDir]).ended;
      expect(code, stderr).toBe(0);
      return stdout;
    },
  };
}

describe.skipIf(serverAddr === '')('a real Nacos', () => {
  test('its exports import here', async () => {
    const { admin, http, server, namespace, configs, isV3, here } = await start();
    await admin.ensureNamespaces([{ id: namespace }]);
    for (const config of configs) await admin.publish(config);
    const bring = async (path: string, query: Record<string, string | boolean>) => {
      const { body } = await http.ok({ path, query });
      return (await uploadZip(`http://${server.address}/nacos/v1/cs/configs?import=true&namespace=${namespace}`, body))
        .data;
    };

    const counts = await (isV3
      ? bring('/v3/admin/cs/config/export', { namespaceId: namespace, ids: '' })
      : bring('/v1/cs/configs', { exportV2: true, tenant: namespace, ids: '' }));
    expect(counts).toEqual({ succCount: configs.length, skipCount: 0 });
    expect(await here()).toEqual(essentials(configs));
    if (isV3) return;
    // The old format holds the same content and app names, so nothing conflicts and nothing is new.
    const again = await bring('/v1/cs/configs', { export: true, tenant: namespace, ids: '' });
    expect(again).toEqual({ succCount: 0, skipCount: configs.length, skipData: expect.any(Array) });
  });

  test.for(['v2', 'v1'])('our %s export imports there', async (format, { skip }) => {
    const { admin, http, server, namespace, scratch, configs, isV3, there, run } = await start();
    skip(isV3 && format === 'v1', 'Nacos 3 takes only the new format.');
    for (const config of configs)
      await server.core.configs.publish({ ...config, details: { ...config.details, tags: 'a,b' } }, author);
    await server.core.configs.publish({ namespace, group: 'G', dataId: 'only/polaris.yaml', content: 'x' }, author);
    await run('export', join(scratch, 'ours.zip'), '--format', format);
    await admin.ensureNamespaces([{ id: namespace }]);

    const path = isV3
      ? `v3/admin/cs/config/import?namespaceId=${namespace}`
      : `v1/cs/configs?import=true&namespace=${namespace}`;
    const url = `http://${serverAddr}/nacos/${path}&accessToken=${(await http.login.token()) ?? ''}`;
    const { data } = await uploadZip(url, await readFile(join(scratch, 'ours.zip')));
    const arrived = await there();
    expect([data.succCount, Object.keys(arrived).length]).toEqual([configs.length, configs.length]);
    if (format === 'v2') expect(arrived).toEqual(essentials(configs));
    for (const { group, dataId, content } of configs)
      expect(arrived[`${group}/${dataId}`]).toMatchObject({ 0: content, 3: 'shop' });
  });

  test('import and export --server carry a folder there and back', async () => {
    const { server, scratch, configs, there, run } = await start();
    for (const config of configs) await server.core.configs.publish(config, author);
    const [sent, returned] = [join(scratch, 'sent'), join(scratch, 'returned')];
    await run('export', sent);
    expect(await run('import', sent, '--server', serverAddr, '--yes')).toContain(`${configs.length} new`);
    expect(await there()).toEqual(essentials(configs));
    expect(await run('import', sent, '--server', serverAddr)).toContain(`${configs.length} unchanged`);
    await run('export', returned, '--server', serverAddr);
    expect(await textsIn(returned)).toEqual(await textsIn(sent));
  });
});
