import fc from 'fast-check';
import leven from 'leven';
import { expect, test, vi } from 'vitest';
import { keyId } from '../../server/model/config-key.ts';
import { sentenceOf } from '../../server/model/messages/findings.ts';
import { Doctor } from '../../server/tools/doctor/doctor.ts';
import { NearMatches } from '../../server/tools/doctor/near-matches.ts';
import { freeNacosPort } from '../compat/support/ports.ts';
import { consoleServer } from '../console/test-server.ts';
import { grpcApp, httpApp, letTimePass } from '../support/apps.ts';
import { author, eventually, keyNamed } from '../support/server.ts';
import frameworkLookups from './framework-lookups.json' with { type: 'json' };

async function examined(...dataIds: string[]) {
  const started = await consoleServer();
  for (const dataId of dataIds) await started.publish(dataId, '{}');
  const doctor = started.server.tools.get(Doctor);
  const findings = async () => (await doctor.examine({ wait: true })).findings;
  const summary = async () => (await findings()).map(({ kind, key }) => `${kind} ${key?.dataId ?? ''}`.trim());
  return { ...started, doctor, findings, summary };
}

const probes = (name: string, ...profiles: string[]) => [
  name,
  `${name}.yaml`,
  ...profiles.map((each) => `${name}-${each}.yaml`),
];

test.for([
  ['the main config', ['orders.yaml'], probes('orders', 'dev', 'eu'), []],
  ['only a profile', ['orders-dev.yaml'], probes('orders', 'dev', 'eu'), []],
  ['only the bare name', ['orders'], probes('orders', 'dev'), []],
  ['a name with dashes and dots', ['com.a-b-dev.yaml'], probes('com.a-b', 'dev', 'eu-1'), []],
  ['no bare probe', ['orders.yaml'], ['orders.yaml', 'orders-dev.yaml'], []],
  ['a sibling profile', ['orders.yaml', 'orders-dev2.yaml'], probes('orders', 'dev'), []],
  ['nothing', [], probes('orders', 'dev'), ['missing orders.yaml']],
  ['only a shared config', ['common.yaml'], ['common.yaml', ...probes('orders', 'dev')], ['missing orders.yaml']],
  [
    'a shared config that begins its name',
    ['shop.yaml'],
    ['shop.yaml', ...probes('shop-api', 'dev')],
    ['missing shop-api.yaml'],
  ],
  ['the wrong extension', ['orders.yml'], probes('orders', 'dev'), ['near-extension orders.yaml']],
  [
    'a profile with the wrong extension',
    ['orders.yaml', 'orders-dev.yml'],
    probes('orders', 'dev'),
    ['near-extension orders-dev.yaml'],
  ],
  ['a slip', ['oders.yaml'], ['orders.yaml'], ['near-other orders.yaml']],
  ['nothing alike', ['db.yaml'], ['mq.yaml'], ['missing mq.yaml']],
] as [string, string[], string[], string[]][])(
  "Spring's probes, with %s stored",
  async ([, stored, asked, expected]) => {
    const { server, summary } = await examined(...stored);
    const app = httpApp(server, 'orders');
    for (const dataId of asked) await app.read(dataId);
    await app.poll(Object.fromEntries(asked.map((dataId) => [dataId, stored.includes(dataId) ? '{}' : null])));
    expect(await summary()).toEqual(expected);
  },
);

test('every name within two letters of a config is matched, and no other', async () => {
  const stemOf = (letters: string[]) => `shop${letters.join('')}`;
  const stems = fc.sample(fc.array(fc.constantFrom(...'abz-1订'), { minLength: 2, maxLength: 6 }).map(stemOf), {
    seed: 1,
    numRuns: 500,
  });
  const stored = [...new Set(stems.slice(0, 12))];
  const { server } = await examined(...stored);
  const search = await new NearMatches(server.core).searcher();
  for (const asked of stems) {
    const key = keyNamed(asked);
    const found = search({ key, keyId: keyId(key) }).map((match) => match.key.dataId);
    const near = stored.filter((stem) => stem !== asked && leven(stem, asked) <= 2);
    expect(found.sort(), asked).toEqual(near.sort());
  }
});

test('each of many failed lookups gets its hint at the first examination', async () => {
  const { server, doctor } = await examined('orders.yaml');
  const app = httpApp(server, 'orders');
  for (let index = 0; index < 250; index++) await app.read(`unrelated${index}`);
  await app.read('orders.yml');
  expect((await doctor.examine()).findings[0]).toMatchObject({ kind: 'near-extension' });
});

test('a lookup is never aliased, and many clients make one finding', async () => {
  const { server, findings } = await examined('orders.yml');
  for (const name of ['a', 'b', 'c']) expect((await httpApp(server, name).read('orders.yaml')).status).toBe(404);
  expect((await findings()).map((finding) => sentenceOf(finding))).toEqual([
    'a #1 and 2 more asked for orders.yaml (group DEFAULT_GROUP, namespace public), but the config is named orders.yml: the extension differs.',
  ]);
});

test('a failed lookup outlives its app, until the next run has spoken', async () => {
  const { server, summary } = await examined('right.yaml');
  const failed = await grpcApp(server, 'shop');
  await failed.read('wrong.yaml');
  failed.connection.close();
  await eventually(() => expect(server.core.clients.count).toBe(0));
  await (await grpcApp(server, 'other')).read('right.yaml');
  expect(await summary()).toEqual(['missing wrong.yaml']);
  await (await grpcApp(server, 'shop')).read('right.yaml');
  expect(await summary()).toEqual([]);
});

test('an HTTP app that is corrected and restarted leaves no finding', async () => {
  const { server, summary } = await examined('right.yaml');
  const app = httpApp(server, 'shop');
  await app.read('wrong.yaml');
  await app.poll({ 'wrong.yaml': null });
  app.quit();
  await eventually(() => expect(server.core.clients.count).toBe(0));
  expect(await summary()).toEqual(['missing wrong.yaml']);
  await app.poll({ 'right.yaml': '{}' });
  expect(await summary()).toEqual([]);
});

test('curl is not expected to listen, and a start-up burst is no loop', async () => {
  const { server, summary } = await examined('app.yaml');
  await httpApp(server, '', { 'client-version': '', 'user-agent': 'curl/8.5.0' }).read('app.yaml');
  const app = httpApp(server, 'shop');
  for (let bean = 0; bean < 10; bean++) await app.read('app.yaml');
  await app.poll({ 'app.yaml': '{}' });
  expect(await summary()).toEqual([]);
  letTimePass(server, 60_000);
  expect(await summary()).toEqual([]);
});

test('each text is parsed once, by its extension, and ciphertext never', async () => {
  const { server, publish, summary } = await examined();
  const { configs } = server.core;
  const broken = 'a: [1';
  await Promise.all(Array.from({ length: 450 }, (_, n) => publish(`fine-${n}.yaml`, `n: ${n}`)));
  await Promise.all(['notes.txt', 'cipher-db.yaml', 'a.properties'].map((dataId) => publish(dataId, broken)));
  await configs.publish({ ...keyNamed('sealed.yaml'), content: broken, encryptedDataKey: 'a2V5' }, author);
  await configs.publish({ ...keyNamed('typed-text.yaml'), content: broken, details: { type: 'text' } }, author);
  await configs.publish({ ...keyNamed('rules'), content: broken, details: { type: 'json' } }, author);
  expect(await summary()).toEqual(['unparsable typed-text.yaml', 'unparsable rules']);

  const reads = vi.spyOn(configs, 'text');
  await publish('rules', '[]');
  await publish('twin.yaml', broken);
  expect(await summary()).toEqual(['unparsable typed-text.yaml', 'unparsable twin.yaml']);
  expect(reads).toHaveBeenCalledOnce();
});

test('a byte-order mark and other line endings change no verdict', async () => {
  const { publish, findings } = await examined();
  for (const [index, [mark, end]] of [
    ['', '\n'],
    ['\uFEFF', '\r\n'],
  ].entries()) {
    await publish(`fine-${index}.yaml`, `${mark}a: 1${end}b: 2${end}`);
    await publish(`twice-${index}.yaml`, `${mark}a: 1${end}b: 2${end}b: 3`);
  }
  expect(await findings()).toMatchObject(
    [0, 1].map((index) => ({ key: { dataId: `twice-${index}.yaml` }, facts: { line: 3 } })),
  );
});

test('stopped ports are found, and the fix opens them', async () => {
  const { server, api, doctor, findings, summary } = await examined('app.yaml');
  await api.settings.choosePort.mutate({ port: await freeNacosPort() });
  await api.system.stop.mutate();
  expect(await summary()).toEqual(['ports-stopped']);
  await doctor.fix((await findings())[0]!.id);
  expect((await httpApp(server, 'shop').read('app.yaml')).status).toBe(200);
});

test('of two unnamed apps that registered, the one without a config is told by its service', async () => {
  const { server, findings } = await examined('orders.yaml');
  for (const serviceName of ['orders', 'billing']) {
    const { connection } = await grpcApp(server, 'unknown', { module: 'naming' });
    const instance = { ip: '10.0.0.1', port: 8080 };
    await connection.call('InstanceRequest', {
      type: 'registerInstance',
      serviceName,
      groupName: 'DEFAULT_GROUP',
      instance,
    });
  }
  await (await grpcApp(server, 'unknown')).listen('orders.yaml', '{}');
  letTimePass(server, 11_000);
  expect(await findings()).toMatchObject([{ kind: 'no-config', facts: { service: 'billing' } }]);
});

test('a fix overwrites nothing that was published meanwhile', async () => {
  const { server, doctor, findings, publish, contentOf } = await examined('orders.yml');
  await httpApp(server, 'shop').read('orders.yaml');
  const [finding] = await findings();
  await publish('orders.yaml', 'mine: true');
  await expect(doctor.fix(finding!.id)).rejects.toThrow('no longer applies');
  expect(contentOf('orders.yaml')).toBe('mine: true');
});

test('a dismissed finding stays away until its trouble has ended and come back', async () => {
  const { server, doctor, findings, summary } = await examined();
  const inject = () => server.core.faults.add({ kind: 'drop-pushes' });
  inject();
  doctor.dismiss((await findings())[0]!.id);
  expect(await doctor.examine()).toMatchObject({ findings: [], dismissed: 1 });
  server.core.faults.clear();
  await findings();
  inject();
  expect(await summary()).toEqual(['faults']);
});

test('a config in another group is found although the app has one with a related name', async () => {
  const { server, publish, summary } = await examined('shop.yaml');
  await publish('shop-db.yaml', '{}', 'public', 'OTHER');
  const app = await grpcApp(server, 'shop');
  for (const dataId of ['shop.yaml', 'shop-db.yaml']) await app.read(dataId);
  expect(await summary()).toEqual(['near-group shop-db.yaml']);
});

test('the hint stays when the right name was read too, and is a note if that came later', async () => {
  const { server, findings } = await examined('orders.yml');
  const app = httpApp(server, 'shop');
  await app.read('orders.yml');
  await app.poll({ 'orders.yaml': null });
  expect(await findings()).toMatchObject([{ kind: 'near-extension', severity: 'error' }]);

  const other = await examined('orders.yml');
  for (const dataId of ['orders.yaml', 'orders.yml']) await httpApp(other.server, 'shop').read(dataId);
  expect(await other.findings()).toMatchObject([{ kind: 'near-extension', severity: 'note' }]);
});

test('an unnamed app does not clear the finding of another', async () => {
  const { server, findings } = await examined('orders.yml', 'billing.yaml');
  const failed = await grpcApp(server, 'unknown');
  await failed.read('orders.yaml');
  failed.connection.close();
  await eventually(() => expect(server.core.clients.count).toBe(0));
  await (await grpcApp(server, 'unknown')).read('billing.yaml');
  expect(await findings()).toMatchObject([{ kind: 'near-extension', severity: 'error' }]);
});

// One list for each connection of healthy Dubbo 3.3.4, Sentinel 1.8.8 and Seata 2.3.0 apps, as they asked.
test('what frameworks expect to miss is one note, unless the config is in the wrong place', async () => {
  const { server, publish, findings, summary } = await examined();
  for (const lookups of frameworkLookups) {
    const app = await grpcApp(server, 'unknown');
    for (const [group, dataId = '', how, outcome] of lookups.map((line) => line.split(' '))) {
      if (outcome === 'found') await publish(dataId, 'a', 'public', group);
      await app.read(dataId, group);
      if (how === 'listen') await app.listen(dataId, outcome === 'found' ? 'a' : null, group);
    }
  }
  letTimePass(server, 60_000);
  expect(await findings()).toMatchObject([
    { kind: 'optional-lookups', severity: 'note', facts: { frameworks: 'Dubbo, Seata, Sentinel' } },
  ]);
  await publish('shop-degrade-rules', '[]', 'public', 'SENTINEL_GROUP');
  expect(await summary()).toEqual(['near-group shop-degrade-rules', 'optional-lookups']);
});

test("a browser's visit is one note", async () => {
  const { server, findings } = await examined();
  const headers = { 'user-agent': 'Mozilla/5.0', 'sec-fetch-site': 'same-origin' };
  for (const path of ['/', '/favicon.ico', '/nacos/index.html'])
    await fetch(`http://${server.address}${path}`, { headers });
  expect(await findings()).toMatchObject([{ kind: 'browser', severity: 'note' }]);
});

test('a check that could not run says why, and runs again', async () => {
  const { server, publish, findings, summary } = await examined();
  await publish('broken.yaml', 'a: [1');
  const shortage = Object.assign(new Error('EMFILE'), { code: 'EMFILE', errno: -24 });
  const reads = vi.spyOn(server.core.configs, 'text').mockImplementation(() => {
    throw shortage;
  });
  expect((await findings()).map((finding) => sentenceOf(finding))).toEqual([
    expect.stringMatching(/^A check could not run.*too many files open/),
  ]);
  reads.mockRestore();
  expect(await summary()).toEqual(['unparsable broken.yaml']);
});
