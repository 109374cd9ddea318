import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { ConsoleClient } from '../../server/console/client.ts';
import type { Inputs } from '../../server/console/router.ts';
import { pathOf } from '../../server/model/config-path.ts';
import { Slices } from '../../server/runtime/slices.ts';
import { Listing } from '../../server/tools/search/listing.ts';
import { consoleServer } from '../console/test-server.ts';
import { nacosHttp } from '../support/http.ts';
import { author, eventually, keyNamed, md5, temporaryFolder } from '../support/server.ts';

const key = keyNamed('app.yaml');
const failure = (code: string) => ({ data: { failure: { code } } });

async function outline(api: ConsoleClient, query: Partial<Inputs['configs']['rows']> = {}) {
  const { rows } = await api.configs.rows.query({ namespace: 'public', ...query });
  return rows.map((row) => ' '.repeat(row.depth) + (row.kind === 'folder' ? `${row.name} (${row.count})` : row.name));
}

async function draftOf(api: ConsoleClient, of = key) {
  const { draft, texts } = await api.configs.open.query({ ...of, have: [] });
  return draft && texts[draft.md5];
}

describe('the list', () => {
  test('puts folders first, numbers in order, and keeps apart names that differ by case', async () => {
    const { api, publish } = await consoleServer();
    for (const dataId of ['b10', 'B2', 'x/y/z', 'X/q', 'x/a', '/lead', 'trail/'])
      await publish(dataId, '1', 'public', 'G');
    await publish('a', '1', 'public', 'g');
    await publish('elsewhere', '1', 'dev');
    expect(await outline(api)).toEqual([
      'G (7)',
      ' X (1)',
      '  q',
      ' x (2)',
      '  y (1)',
      '   z',
      '  a',
      ' /lead',
      ' B2',
      ' b10',
      ' trail/',
      'g (1)',
      ' a',
    ]);
    expect(await outline(api, { collapsed: true, toggled: ['g\0'] })).toEqual(['G (7)', 'g (1)', ' a']);
    expect(await outline(api, { offset: 8, limit: 2 })).toEqual([' B2', ' b10']);
  });

  test('draws every config once, under folders that spell its name', async () => {
    const { server } = await consoleServer();
    const name = fc.string({ unit: fc.constantFrom('a', 'A', '1', '0', '/', '.'), minLength: 1, maxLength: 5 });
    let round = 0;
    const drawn = async (names: [string, string][]) => {
      const namespace = `n${round++}`;
      const keys = names.map(([group, dataId]) => ({ namespace, group, dataId }));
      await server.core.configs.edit(author, (editor) => keys.map((each) => editor.publish({ ...each, content: 'x' })));
      const query = { namespace, view: 'tree', text: '', collapsed: false, toggled: [] } as const;
      const { rows } = await server.tools.get(Listing).window(query, 0, 500);
      const path: string[] = [];
      const spelled = rows.flatMap((row) => {
        path.splice(row.depth, Infinity, row.name);
        return row.kind === 'config' ? JSON.stringify([path[0], path.slice(1).join('/')]) : [];
      });
      expect(spelled.sort()).toEqual([...new Set(names.map((pair) => JSON.stringify(pair)))].sort());
      const folders = new Set(keys.flatMap((each) => pathOf(each).folders.map(({ id }) => id)));
      expect(rows.length - spelled.length).toBe(folders.size);
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.tuple(name, name), { maxLength: 25 }), drawn), {
      seed: 7,
      numRuns: 60,
    });
  });

  test('searches names, content, drafts and descriptions in any letter case, and follows changes', async () => {
    const { api, publish } = await consoleServer();
    await publish('order-service.yaml', 'a: 1');
    await publish('db', 'İİİ\r\n  city: MÜNCHEN 100%_\r\n');
    await api.configs.publish.mutate({ ...key, content: 'x', details: { description: '订单服务' } });
    const found = (text: string) => outline(api, { text });
    expect(await found('*SERVICE* order')).toEqual(['order-service.yaml']);
    expect([await found('订单'), await found('0%_'), await found('1%')]).toEqual([['app.yaml'], ['db'], []]);
    expect((await api.configs.rows.query({ namespace: 'public', text: 'münchen' })).rows).toMatchObject([
      { snippet: { where: 'content', line: 2, text: 'city: MÜNCHEN 100%_' } },
    ]);

    expect(await found('redi')).toEqual([]);
    await publish('db', 'redis');
    await api.configs.saveDraft.mutate({ ...key, content: 'Redis', baseMd5: md5('x') });
    expect([await found('redis'), await found('münchen')]).toEqual([['app.yaml', 'db'], []]);
  });

  test('answers a hurried search with what it has read, and then completely', async () => {
    const { server } = await consoleServer();
    await server.core.configs.edit(author, (editor) => {
      for (let n = 0; n < 3000; n++)
        editor.publish({
          ...keyNamed(n ? `c${n}` : 'needle'),
          content: `${n % 1000 ? 'hay' : 'needle'} ${n} ${'.'.repeat(2000)}`,
        });
    });
    const query = {
      namespace: 'public',
      view: 'tree',
      text: 'needle',
      collapsed: false,
      toggled: [],
      patienceMs: 0,
    } as const;
    const names = [];
    for (let partial = true; partial;) {
      const answer = await server.tools.get(Listing).window(query, 0, 10);
      names.push(answer.rows.map(({ name }) => name));
      partial = answer.partial;
    }
    expect([names[0]![0], names.at(-1)]).toEqual(['needle', ['needle', 'c1000', 'c2000']]);
  });

  test('cuts a long search short only if it is hurried and has its rows, or is abandoned', async () => {
    const { server, publish } = await consoleServer();
    for (const dataId of ['a', 'b', 'c']) await publish(dataId, 'needle');
    vi.spyOn(Slices.prototype, 'due', 'get').mockReturnValue(true);
    vi.spyOn(Slices.prototype, 'busyMs', 'get').mockReturnValue(1000);
    onTestFinished(() => void vi.restoreAllMocks());
    const query = { namespace: 'public', view: 'tree', text: 'needle', collapsed: false, toggled: [] } as const;
    const search = (more: object) => server.tools.get(Listing).window({ ...query, ...more }, 0, 2);
    expect(await search({ hurried: true })).toMatchObject({ partial: true, rows: [{ name: 'a' }, { name: 'b' }] });
    expect(await search({ signal: AbortSignal.abort() })).toMatchObject({ partial: true, configCount: 1 });
    expect(await search({})).toMatchObject({ partial: false, configCount: 3 });
  });

  test('shows a deleted config until its history is erased', async () => {
    const { api, publish } = await consoleServer();
    await publish('app.yaml', 'a: 1');
    await api.configs.remove.mutate(key);
    expect([await outline(api), await outline(api, { view: 'deleted' })]).toEqual([[], ['app.yaml']]);
    await api.history.erase.mutate({ keys: [key] });
    expect(await outline(api, { view: 'deleted' })).toEqual([]);
  });
});

describe('a draft', () => {
  test('of a large text is journaled once for many saves, and its last state survives a stop', async () => {
    const dataDir = await temporaryFolder();
    const { api, server } = await consoleServer({ dataDir });
    const large = 'x'.repeat(5_000_000);
    for (let n = 1; n <= 4; n++) await api.configs.saveDraft.mutate({ ...key, content: large + n, baseMd5: '' });
    const journals = (await readdir(dataDir)).filter((name) => name.includes('journal'));
    const sizes = await Promise.all(journals.map(async (name) => (await stat(join(dataDir, name))).size));
    expect(Math.round(sizes.reduce((sum, size) => sum + size) / large.length)).toBe(1);
    expect((await draftOf(api))?.slice(-2)).toBe('x4');
    await server.close();
    expect((await draftOf((await consoleServer({ dataDir })).api))?.slice(-2)).toBe('x4');
  });

  test('that was held is written after the rest, and ends with its publish or a return to the release', async () => {
    const { api, server, publish } = await consoleServer();
    await publish('app.yaml', 'v1');
    const save = (content: string) => api.configs.saveDraft.mutate({ ...key, content, baseMd5: md5('v1') });
    for (const content of ['a', 'b']) await save(content);
    await eventually(() => expect(server.core.configs.get(key)?.draft?.md5).toBe(md5('b')));
    for (const content of ['c', 'd', 'v1']) await save(content);
    expect(await draftOf(api)).toBeUndefined();
    for (const content of ['e', 'f']) await save(content);
    await api.configs.publish.mutate({ ...key, content: 'f' });
    expect(await draftOf(api)).toBeUndefined();
  });
});

describe('changes', () => {
  test('a rename takes gray releases, details and the draft along, and undo brings back what it replaced', async () => {
    const { api, server, publish, contentOf } = await consoleServer();
    const target = keyNamed('new.yaml');
    await api.configs.publish.mutate({ ...key, content: 'formal', details: { type: 'json', description: 'kept' } });
    await api.gray.publish.mutate({ ...key, content: 'gray', audience: { kind: 'tag', tag: 't' } });
    await api.configs.saveDraft.mutate({ ...key, content: 'draft', baseMd5: md5('formal') });
    await publish('new.yaml', 'in the way');
    const rename = { keys: [key], to: { dataId: 'new.yaml' }, move: true };
    await expect(api.configs.copy.mutate(rename)).rejects.toMatchObject(failure('exists'));

    const { undo } = await api.configs.copy.mutate({ ...rename, onConflict: 'overwrite' });
    const whole = {
      details: { type: 'json', description: 'kept' },
      formal: { md5: md5('formal') },
      grays: [{ name: 'tag_t', md5: md5('gray') }],
    };
    expect(server.core.configs.get(target)).toMatchObject(whole);
    expect([await outline(api), await draftOf(api, target)]).toEqual([['DEFAULT_GROUP (1)', ' new.yaml'], 'draft']);

    await api.configs.undo.mutate({ undo });
    expect(server.core.configs.get(key)).toMatchObject(whole);
    expect(server.core.configs.get(target)).toMatchObject({ grays: [], details: { type: 'yaml' } });
    expect([contentOf('new.yaml'), await draftOf(api), await draftOf(api, target)]).toEqual([
      'in the way',
      'draft',
      undefined,
    ]);
  });

  test("undo never replaces someone's later publish, and then undoes nothing", async () => {
    const { api, publish, contentOf } = await consoleServer();
    for (const dataId of ['a', 'b']) await publish(dataId, 'old');
    const { undo } = await api.configs.removeAll.mutate({ keys: [keyNamed('a'), keyNamed('b')] });
    await publish('b', 'later');
    await expect(api.configs.undo.mutate({ undo })).rejects.toMatchObject(failure('conflict'));
    expect([contentOf('a'), contentOf('b')]).toEqual([undefined, 'later']);
  });

  test('a move is refused whole if two configs would meet under one name', async () => {
    const { api, publish, contentOf } = await consoleServer();
    for (const group of ['A', 'B']) await publish('x', group, 'public', group);
    const keys = ['A', 'B'].map((group) => keyNamed('x', 'public', group));
    for (const group of ['C', 'B']) {
      await expect(
        api.configs.copy.mutate({ keys, to: { group }, move: true, onConflict: 'overwrite' }),
      ).rejects.toMatchObject(failure('invalid'));
    }
    expect(['A', 'B', 'C'].map((group) => contentOf('x', 'public', group))).toEqual(['A', 'B', undefined]);
  });

  test('new details keep the content and its data key', async () => {
    const { api, server } = await consoleServer();
    await server.core.configs.publish({ ...key, content: 'cipher', encryptedDataKey: 'k' }, author);
    await api.configs.describe.mutate({ ...key, details: { type: 'text' } });
    expect(server.core.configs.get(key)).toMatchObject({
      details: { type: 'text' },
      formal: { md5: md5('cipher'), encryptedDataKey: 'k' },
    });
  });
});

describe('gray releases', () => {
  test("by IP and by tag are the ones that Nacos's API reads and stops", async () => {
    const { api, server, publish } = await consoleServer();
    const call = nacosHttp(server);
    const query = { dataId: key.dataId, group: key.group };
    await publish('app.yaml', 'formal');
    await api.gray.publish.mutate({ ...key, content: 'beta', audience: { kind: 'ip', values: ['10.0.0.9'] } });
    await api.gray.publish.mutate({ ...key, content: 'tagged', audience: { kind: 'tag', tag: 'blue' } });
    const beta = { query: { ...query, beta: true } };
    expect((await call('GET', '/v1/cs/configs', beta)).json.data).toMatchObject({ content: 'beta' });
    expect((await call('GET', '/v1/cs/configs', { query: { ...query, tag: 'blue' } })).text).toBe('tagged');
    await call('DELETE', '/v1/cs/configs', beta);
    expect((await api.gray.list.query(key)).map(({ name }) => name)).toEqual(['tag_blue']);
  });

  test('refuse a rule that no client could meet, and a promotion of what was not reviewed', async () => {
    const { api } = await consoleServer();
    const rule = [{ label: 'a', operator: 'in' as const, values: ['b'] }];
    for (const audience of [
      { kind: 'ip', values: ['10.0.0.*'] },
      { kind: 'tag', tag: 'a b' },
      { kind: 'labels', name: 'beta', rule },
    ] as const) {
      await expect(api.gray.publish.mutate({ ...key, content: 'x', audience })).rejects.toMatchObject(
        failure('invalid'),
      );
    }
    await api.gray.publish.mutate({ ...key, content: 'x', audience: { kind: 'labels', name: 'c', rule } });
    await expect(api.gray.promote.mutate({ ...key, name: 'c', seen: [] })).rejects.toMatchObject(failure('conflict'));
  });

  test('say who is reached as clients are really served', async () => {
    const { api, server, publish } = await consoleServer();
    await publish('app.yaml', 'formal');
    for (const app of ['a', 'b', 'c']) {
      const form = { 'Listening-Configs': 'app.yaml\x02DEFAULT_GROUP\x02\x01' };
      await nacosHttp(server)('POST', '/v1/cs/configs/listener', {
        form,
        headers: { 'Client-AppName': app, 'Long-Pulling-Timeout': '30000' },
      });
    }
    const apps = (name: string, ...values: string[]) =>
      ({ kind: 'labels', name, rule: [{ label: 'AppName', operator: 'in', values }] }) as const;
    await api.gray.publish.mutate({ ...key, content: '1', audience: apps('first', 'a') });
    const second = await api.gray.reach.query({ ...key, audience: apps('second', 'a', 'b') });
    expect([second.reached, second.clients.map(({ keeps }) => keeps)]).toEqual([1, ['first', undefined]]);
    await api.gray.publish.mutate({ ...key, content: '2', audience: apps('second', 'a', 'b') });
    const served = (await api.configs.listeners.query(key)).listeners.map(({ gray }) => gray);
    expect([(await api.configs.reach.query(key)).reached, served]).toEqual([1, ['first', 'second', undefined]]);
  });
});

test('the details of a draft from Polaris last through an edit, a move and its undo', async () => {
  const { server, api } = await consoleServer();
  const { configs } = server.core;
  const details = { type: 'json', description: 'not released yet' } as const;
  await configs.edit(author, (editor) => editor.saveDraft(key, '{}', '', details));
  await api.configs.saveDraft.mutate({ ...key, content: '[]', baseMd5: '' });
  const { undo } = await api.configs.copy.mutate({ keys: [key], to: { dataId: 'b' }, move: true, onConflict: 'abort' });
  expect(configs.get(keyNamed('b'))?.draft?.details).toEqual(details);
  await api.configs.undo.mutate({ undo });
  expect(configs.get(key)?.draft?.details).toEqual(details);
});
