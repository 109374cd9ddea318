import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import type { ConfigClientOptions, PhaseChange } from '../../server/client/config-client.ts';
import { ContentPool } from '../../server/client/config/content-pool.ts';
import { Network } from '../../server/client/network.ts';
import { author, eventually, keyNamed, md5, temporaryFolder, testServer } from '../support/server.ts';
import { callsOf, configClient, named, writeDeep } from './support.ts';

const app = named('app.yaml');

describe.each(['http', 'grpc'] as const)('over %s', (protocol) => {
  async function setUp(options: ConfigClientOptions = {}) {
    const server = await testServer();
    const network = new Network();
    const phases: PhaseChange[] = [];
    const settings = { serverAddr: server.address, protocol, home: await temporaryFolder(), network, ...options };
    const client = configClient({ ...settings, onPhase: (change) => phases.push(change) });
    const publish = (content: string, dataId = app.dataId) =>
      server.core.configs.edit(author, (editor) => editor.publish({ ...keyNamed(dataId), content }));
    const untilWaiting = () => eventually(() => expect(phases.at(-1)?.phase).toBe('waiting'));
    return { server, client, network, phases, settings, publish, untilWaiting, paths: client.files?.pathsOf(app) };
  }

  test('publishes, reads and removes without touching a file', async () => {
    const { client } = await setUp({ home: undefined, namespace: 'dev', appName: '订单' });
    const content = '\uFEFFa: 一 + 1 & 100%\r\n';
    await client.publish(app, content, { type: 'yaml' });
    expect(await client.read(app)).toMatchObject({ content, type: 'yaml' });
    await expect(client.publish(app, 'b', { casMd5: md5('other') })).rejects.toMatchObject({ code: 'conflict' });
    await client.publish(app, 'b', { casMd5: md5(content) });
    await client.remove(app);
    expect(await client.read(app)).toBeUndefined();
  });

  test('clients with one pool get each large content right, also when its length stays the same', async () => {
    const { client, settings, publish } = await setUp({ home: undefined, contents: new ContentPool() });
    const both = [client, configClient(settings)];
    for (const last of 'aba') {
      const content = '值'.repeat(10_000) + last;
      await publish(content);
      for (const each of both) expect(md5((await each.read(app))!.content)).toBe(md5(content));
    }
  });

  test('takes the failover file, then the server, then the snapshot', async () => {
    const { client, network, publish, paths } = await setUp();
    await publish('server');
    expect(await client.get(app)).toEqual({ content: 'server', source: 'server' });
    await writeDeep(paths!.failover, '');
    expect(await client.get(app)).toEqual({ content: '', source: 'failover' });
    await rm(paths!.failover);
    network.unplug();
    expect(await client.get(app)).toEqual({ content: 'server', source: 'snapshot' });
    expect(await client.get(named('other'))).toEqual({ content: null, source: 'none' });
    await expect(client.read(app)).rejects.toMatchObject({ code: 'unreachable' });
  });

  test('throws on 403 but falls back on 500', async () => {
    const { server, client, publish } = await setUp();
    await publish('one');
    await client.get(app);
    server.core.faults.add({ kind: 'status', status: 500 });
    expect(await client.get(app)).toEqual({ content: 'one', source: 'snapshot' });
    server.core.faults.add({ kind: 'status', status: 403 });
    await expect(client.get(app)).rejects.toMatchObject({ code: 'denied' });
  });

  test('a listener hears the first load, a change and the deletion, and the snapshot follows', async () => {
    const { client, publish, paths } = await setUp();
    await publish('one');
    const calls = callsOf(client, app.dataId);
    await eventually(() => expect(calls).toEqual(['one']));
    await publish('two');
    await eventually(() => expect(calls).toEqual(['one', 'two']));
    expect(await readFile(paths!.snapshot, 'utf8')).toBe('two');
    await client.remove(app);
    await eventually(() => expect(calls).toEqual(['one', 'two', null]));
    expect(existsSync(paths!.snapshot)).toBe(false);
  });

  test('enableRemoteSyncConfig spares the first call', async () => {
    const { client, publish, untilWaiting } = await setUp({ enableRemoteSyncConfig: true });
    await publish('one');
    const calls = callsOf(client, app.dataId);
    await untilWaiting();
    await publish('two');
    await eventually(() => expect(calls).toEqual(['two']));
  });

  test('only the listener that threw is called again', async () => {
    const { client, publish, untilWaiting } = await setUp();
    await publish('one');
    const calls = callsOf(client, app.dataId);
    let attempts = 0;
    client.addListener(app, () => {
      if (++attempts < 3) throw new Error('not yet');
    });
    await eventually(async () => {
      await untilWaiting();
      // A poll ends with an answer, which another key's change provokes.
      if (attempts < 3) {
        const other = `other-${Math.random()}`;
        await publish('x', other);
        callsOf(client, other);
        client.checkNow();
      }
      expect(attempts).toBe(3);
    });
    expect(calls).toEqual(['one']);
  });

  test('catches up after an outage, with the penalty in between', async () => {
    const { client, network, phases, publish, untilWaiting } = await setUp({ configRetryTime: 123 });
    const calls = callsOf(client, app.dataId);
    await untilWaiting();
    network.unplug();
    const wait = protocol === 'http' ? { phase: 'retrying', forMs: 123 } : { phase: 'connecting', forMs: 100 };
    await eventually(() => expect(phases).toContainEqual(expect.objectContaining(wait)));
    await publish('one');
    await publish('two');
    network.plugIn();
    await eventually(() => expect(calls).toEqual(['two']));
  });

  test('splits 3,001 keys into two batches, and leaves nothing behind', async () => {
    const { server, client, publish } = await setUp({ home: undefined });
    const calls = Array.from({ length: 3001 }, (_, index) => callsOf(client, `key-${index}`));
    await eventually(() => expect(server.core.clients.listenersOf(keyNamed('key-3000')).size).toBe(1));
    await eventually(() => expect(server.core.clients.list().reduce((sum, each) => sum + each.attachments, 0)).toBe(2));
    await Promise.all([publish('first', 'key-0'), publish('last', 'key-3000')]);
    await eventually(() => expect(calls.flat()).toEqual(['first', 'last']));
    client.close();
    await eventually(() => expect(server.core.clients.list().every((each) => each.attachments === 0)).toBe(true));
  });

  test('a removed listener hears no more', async () => {
    const { client, publish, untilWaiting } = await setUp();
    const heard: unknown[] = [];
    const remove = client.addListener(app, (content) => heard.push(content));
    const others = callsOf(client, 'other');
    await untilWaiting();
    remove();
    await publish('one');
    await publish('two', 'other');
    await eventually(() => expect(others).toEqual(['two']));
    await eventually(() => expect(client.entryOf(app)).toBeUndefined());
    expect(heard).toEqual([]);
  });
});
