import { basename, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { AppRequest } from '../../../server/tools/explain/explain.ts';
import { Explainer } from '../../../server/tools/explain/explainer.ts';
import { lookUp } from '../../../server/tools/local-files/look-up.ts';
import { author, temporaryFolder, testServer } from '../../support/server.ts';
import { writeFiles } from '../../support/files.ts';
import { explainerOf, keyAt, mavenProject, publishAll } from './support.ts';

const bootstrap = (more = '') => ({
  'bootstrap.yml': `spring.application.name: orders\nspring.cloud.nacos.config.file-extension: yaml\n${more}`,
});
const importing = (location: string, more = '') => ({
  'application.yml': `spring.config.import: ${location}\n${more}`,
});

async function app(files: Record<string, string | Buffer>, nacos: Record<string, string> = {}, version?: string) {
  const home = await temporaryFolder();
  const server = await testServer({ sdkHome: home });
  await publishAll(server, nacos);
  const project = await mavenProject(files, version);
  const explainer = explainerOf(server, home);
  return {
    server,
    project,
    async explain(more: Partial<AppRequest> = {}) {
      const result = await explainer.explain({ project, ...more });
      const byKey = Object.fromEntries(result.properties.map((each) => [each.key, each]));
      return { ...result, byKey, codes: result.notes.map(({ code }) => code) };
    },
    preview: (dataId: string, content: string) => explainer.previewRefresh({ project }, dataId, content),
    async plant(kind: 'failover' | 'snapshot', dataId: string, text: string, client = '2.2.0') {
      const key = { ...keyAt(dataId), namespace: '' };
      const path = lookUp({ home, sdk: { sdk: 'java', version: client }, serverAddr: '127.0.0.1:8848', key }).paths[
        kind
      ]!;
      await writeFiles(dirname(path), { [basename(path)]: text });
    },
  };
}

describe('values', () => {
  test('each key names its winner, what it shadows and what binding would take instead', async () => {
    const { explain } = await app(
      { ...bootstrap(), 'application.yml': 'a: local\nmy.maxSize: 1\nlist: [x, y]' },
      { 'orders.yaml': '\na: ${list[0]}\nmy.max-size: 2\nlist: [z]' },
    );
    const { byKey, sources } = await explain();
    expect(byKey.a).toMatchObject({
      value: 'z',
      winner: { source: 'bootstrapProperties-orders.yaml,DEFAULT_GROUP', value: '${list[0]}', line: 2 },
      shadowed: [{ source: 'src/main/resources/application.yml', value: 'local', line: 1 }],
    });
    expect(byKey['my.maxSize']).toMatchObject({ value: '1', boundFrom: { key: 'my.max-size', value: '2' } });
    expect(byKey['list[1]']).toMatchObject({ value: 'y', listReplacedBy: byKey.a!.winner.source });
    expect(sources.map(({ nacos }) => nacos?.status)).toEqual(['loaded', 'missing', undefined, undefined]);
  });

  test('list items are in the order of their numbers', async () => {
    const items = Array.from({ length: 120 }, (_, index) => `a[${index}]`);
    const { properties } = await (await app(bootstrap(`a: [${items.map(() => 1)}]`))).explain();
    expect(properties.slice(0, 120).map(({ key }) => key)).toEqual(items);
  });

  test('a value that only the running app has is not made up', async () => {
    const files = importing('nacos:a.yaml', 'id: ${random.uuid}\nuser.name: me\ndb: ${DB_HOST:localhost}');
    const { byKey, notes } = await (await app(files)).explain();
    expect(byKey.id).toMatchObject({ value: null, unresolved: { reason: 'unseen', key: 'random.uuid' } });
    expect(byKey['user.name']).toMatchObject({ value: null, winner: { source: 'systemProperties' } });
    expect(notes).toContainEqual({ level: 'info', code: 'variables-unset', facts: { names: 'DB_HOST' } });
  });

  test('placeholders that multiply or nest without end are cut short', async () => {
    const doubling = Array.from({ length: 60 }, (_, n) => `p${n + 1}: \${p${n}}\${p${n}}`).join('\n');
    const nested = `deep: ${'${'.repeat(5000)}x${'}'.repeat(5000)}`;
    const { byKey } = await (await app(bootstrap(`p0: xx\n${doubling}\n${nested}`))).explain();
    expect([byKey.p2!.value, byKey.p60!.unresolved?.reason, byKey.deep!.unresolved?.reason]).toEqual([
      'xxxxxxxx',
      'too-large',
      'too-large',
    ]);
  });

  test('a failover file beats the server, and a snapshot counts only with the server down', async () => {
    const { explain, plant } = await app(importing('nacos:a.yaml,nacos:b.yaml'), {
      'a.yaml': 'a: server',
      'b.yaml': 'b: server',
    });
    await plant('failover', 'a.yaml', 'a: failover');
    await plant('snapshot', 'b.yaml', 'b: snapshot');
    expect((await explain()).byKey).toMatchObject({ a: { value: 'failover' }, b: { value: 'server' } });
    expect((await explain({ offline: true })).byKey).toMatchObject({
      a: { value: 'failover' },
      b: { value: 'snapshot' },
    });
  });

  test.each(['bootstrap', 'import'] as const)('a form stands in for a project in %s mode', async (mode) => {
    const { explain } = await app({}, { 'dev/SHOP/orders.yaml': 'a: 1' });
    const project = { application: 'orders', namespace: 'dev', group: 'SHOP', fileExtension: 'yaml', dataIds: [] };
    expect((await explain({ project, mode })).byKey.a?.value).toBe('1');
  });

  test('explaining leaves no client and no failed lookup behind', async () => {
    const { explain, server } = await app(bootstrap());
    expect((await explain()).codes).toContain('all-missing');
    expect(server.core.clients.list()).toEqual([]);
  });
});

test('the thread answers calls side by side, passes refusals on, and fails a call when it is stopped', async () => {
  const { project, server } = await app(bootstrap(), { 'orders-a.yaml': 'x: a', 'orders-b.yaml': 'x: b' });
  const explainer = server.tools.get(Explainer);
  const valueFor = async (profile: string) =>
    (await explainer.explain({ project, profiles: [profile] })).properties.at(-1)?.value;
  expect(await Promise.all([valueFor('a'), valueFor('b')])).toEqual(['a', 'b']);
  await expect(explainer.explain({ project, overrides: ['x'] })).rejects.toMatchObject({
    code: 'invalid',
    facts: { field: 'overrides' },
  });
  await Promise.all([expect(valueFor('a')).rejects.toMatchObject({ code: 'stopped' }), explainer.close()]);
});

describe('notes', () => {
  const namespaceTooLate = { 'application-dev.yml': 'spring.cloud.nacos.config.namespace: dev' };
  test.each<[string, Record<string, string | Buffer>, Record<string, string>, string?]>([
    ['loads-nothing', bootstrap(), {}, '2023.0.3.2'],
    ['import-missing', importing('nacos:a.yaml'), {}],
    ['unknown-parameter', importing('nacos:a.yaml?refresh=true'), {}],
    ['unknown-format', importing('nacos:com.acme.common'), { 'com.acme.common': 'a=1' }],
    ['invalid-config', bootstrap(), { 'orders.yaml': 'a: [' }],
    ['profile-ignored', bootstrap(), { 'orders.yaml': 'a: 1\n---\nspring.config.activate.on-profile: dev' }],
    ['setting-missed', { ...importing('nacos:a.yaml', 'spring.profiles.active: dev'), ...namespaceTooLate }, {}],
    ['setting-unresolved', bootstrap('spring.cloud.nacos.config.namespace: ${NS}'), {}],
    ['import-unseen', importing('nacos:a.yaml,optional:vault://secrets'), {}],
    ['latin-1', { ...bootstrap(), 'application.properties': 'a=中文' }, {}],
    ['byte-order-mark', { ...bootstrap(), 'application.properties': '\uFEFFa=1' }, {}],
    ['odd-space', bootstrap(), { 'orders.yaml': 'a:\n\u3000b: 1' }],
    ['encrypted', bootstrap('password: ENC(abc)'), {}],
    ['start-fails', { 'application.yml': Buffer.from([0x61, 0x3a, 0x20, 0xd6, 0xd0, 0xce, 0xc4]) }, {}],
    ['start-fails', importing('nacos:a.yaml,classpath:absent.yml'), {}],
  ])('%s', async (code, files, nacos, version) => {
    expect((await (await app(files, nacos, version)).explain()).codes).toContain(code);
  });

  test('a sound app has no warning', async () => {
    const { notes } = await (await app(bootstrap(), { 'orders.yaml': 'a: 1' })).explain();
    expect(notes.filter(({ level }) => level !== 'info')).toEqual([]);
  });

  test('files that import each other are read once', async () => {
    const files = { ...importing('nacos:a.yaml,b.yml'), 'b.yml': 'spring.config.import: ./application.yml' };
    expect((await (await app(files)).explain()).sources.filter(({ kind }) => kind === 'file')).toHaveLength(2);
  });
});

describe('a pending edit', () => {
  test("is the config's draft, and shows what each kind of bean would hold", async () => {
    const { project, server } = await app(bootstrap('url: ${host}'), { 'orders.yaml': 'host: a\ngone: 1' });
    const preview = (dataId: string) => server.tools.get(Explainer).previewRefresh({ project }, keyAt(dataId));
    expect(await preview('orders.yaml')).toBeUndefined();
    await server.core.configs.edit(author, (editor) => editor.saveDraft(keyAt('orders.yaml'), 'host: b', ''));
    expect(await preview('orders.yaml')).toEqual({
      outcome: 'refreshes',
      keys: [
        { key: 'host', reported: 'changed', before: 'a', after: 'b', bound: 'b' },
        { key: 'gone', reported: 'removed', before: '1', after: null, bound: '1' },
        { key: 'url', before: 'a', after: 'b', bound: 'b' },
      ],
    });
  });

  test('names the source that hides it', async () => {
    const { preview } = await app(
      { ...importing('nacos:a.yaml'), 'application-default.yml': 'a: local' },
      { 'a.yaml': 'a: 1' },
    );
    expect((await preview('a.yaml', 'a: 2'))!.keys).toMatchObject([
      { reported: undefined, hiddenBy: 'application-default.yml' },
    ]);
  });

  test.each([
    ['not-loaded', importing('nacos:other.yaml'), 'a: 2'],
    ['not-listening', importing('nacos:orders.yaml?refreshEnabled=false'), 'a: 2'],
    ['invalid-keeps-keys', importing('nacos:orders.yaml'), 'a: ['],
    ['invalid-drops-keys', bootstrap(), 'a: ['],
  ])('%s', async (outcome, files, content) => {
    const { preview } = await app(files, { 'orders.yaml': 'a: 1' });
    expect((await preview('orders.yaml', content))?.outcome).toBe(outcome);
  });

  test('does not get past a failover file', async () => {
    const { preview, plant } = await app(importing('nacos:a.yaml'), { 'a.yaml': 'a: 1' });
    await plant('failover', 'a.yaml', 'a: 3');
    expect(await preview('a.yaml', 'a: 2')).toEqual({ outcome: 'failover', keys: [] });
  });
});
