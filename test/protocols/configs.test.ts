import { describe, expect, test } from 'vitest';
import { author, eventually, keyNamed, md5, steadyTimeouts, temporaryFolder, testServer } from '../support/server.ts';
import { transports } from './transports.ts';

const app = { dataId: 'app.yaml' };
const appNotice = { dataId: 'app.yaml', group: 'DEFAULT_GROUP', tenant: '' };
const tenMiB = 10 * 1024 * 1024;

describe.each(Object.entries(transports))('configs over %s', (_name, connect) => {
  async function start(who?) {
    // A gRPC push is repeated after a second.
    steadyTimeouts();
    const server = await testServer();
    return { server, client: await connect(server, who) };
  }

  test('a read straight after a publish or delete sees it', async () => {
    const { client } = await start();
    for (let round = 0; round < 30; round++) {
      await client.publish(app, `a: ${round}`);
      expect(await client.get(app)).toMatchObject({ content: `a: ${round}`, md5: md5(`a: ${round}`), type: 'yaml' });
    }
    await client.remove(app);
    expect(await client.get(app)).toBeUndefined();
    await client.remove(app);
  });

  test('content comes back byte for byte on every protocol, also after a restart', async () => {
    const samples = [
      'a\r\nb\r\n',
      '\uFEFFa=1',
      '😀 中文',
      '100% a+b&c=d %41 %zz',
      ' x \n\n',
      'a\0b\x01\u2028',
      'é%+&'.repeat(tenMiB / 5),
    ];
    const dataDir = await temporaryFolder();
    let server = await testServer({ dataDir });
    const writer = await connect(server);
    for (const [index, content] of samples.entries()) await writer.publish({ dataId: `s${index}` }, content);
    for (const restart of [false, true]) {
      if (restart) server = await server.close().then(() => testServer({ dataDir }));
      for (const reader of await Promise.all(Object.values(transports).map((other) => other(server)))) {
        for (const [index, content] of samples.entries()) {
          const read = await reader.get({ dataId: `s${index}` });
          expect([read?.content === content, read?.md5]).toEqual([true, md5(content)]);
        }
      }
    }
  });

  test('a publish keeps the type and description that it leaves out', async () => {
    const { server, client } = await start();
    await client.publish({ dataId: 'app' }, 'a', { type: 'json', desc: 'main' });
    await client.publish({ dataId: 'app' }, 'b', { type: '', desc: '' });
    await client.publish({ dataId: 'app' }, 'c', { type: 'unset' });
    expect(server.core.configs.get(keyNamed('app'))?.details).toEqual({ type: 'json', description: 'main' });
    await client.publish({ dataId: 'app' }, 'd', { type: 'text' });
    expect((await client.get({ dataId: 'app' }))?.type).toBe('text');
  });

  test('blank and public are one namespace, echoed as each listener spelled it', async () => {
    const { server, client } = await start();
    const blank = await (await connect(server)).listen([{ ...app, md5: '' }]);
    const spelled = await (await connect(server)).listen([{ ...app, tenant: 'public', md5: '' }]);
    await client.publish({ ...app, tenant: 'public' }, 'a');
    await eventually(() => expect([blank(), spelled()]).toEqual([[appNotice], [{ ...appNotice, tenant: 'public' }]]));
    expect((await client.get(app))?.content).toBe('a');
    expect(await client.changed([{ ...app, tenant: 'public', md5: md5('a') }])).toEqual([]);
    await client.remove({ ...app, tenant: 'public' });
    expect(await client.get(app)).toBeUndefined();
  });

  test('publishing into an unknown namespace creates it', async () => {
    const { server, client } = await start();
    await client.publish({ ...app, tenant: 'dev' }, 'a');
    expect(server.core.namespaces.list()).toMatchObject([
      { id: 'public', configCount: 0 },
      { id: 'dev', configCount: 1 },
    ]);
    expect(await client.get(app)).toBeUndefined();
  });

  test('of concurrent compare-and-sets exactly one wins, and one creates a missing config', async () => {
    const { client } = await start();
    await client.publish(app, 'start', { casMd5: md5('anything') });
    const results = await Promise.allSettled(
      [...'abcdefgh'].map((content) => client.publish(app, content, { casMd5: md5('start') })),
    );
    const losers = results.filter((result) => result.status === 'rejected');
    expect(losers).toHaveLength(7);
    expect(losers[0].reason.message).toMatch(/^500 .*Cas publish fail, server md5 may have changed\./);
    expect((await client.get(app))?.content).toBe(
      'abcdefgh'[results.findIndex(({ status }) => status === 'fulfilled')],
    );
  });

  test('a stale listener hears at once of all that it is behind on, among 3,000 keys', async () => {
    const { client } = await start();
    await client.publish({ dataId: 'k:7' }, 'new');
    const held = Array.from({ length: 3000 }, (_, index) => ({
      dataId: `k:${index}`,
      md5: index === 2999 ? md5('deleted') : '',
    }));
    expect((await client.changed(held)).map(({ dataId }) => dataId)).toEqual(['k:7', 'k:2999']);
  });

  test('equal content and other keys wake nobody; a delete does', async () => {
    const { server, client } = await start();
    await client.publish(app, 'a');
    const notices = await (await connect(server)).listen([{ ...app, md5: md5('a') }]);
    await client.publish(app, 'a');
    await client.publish({ dataId: 'other' }, 'b');
    await client.get(app);
    expect(notices()).toEqual([]);
    await client.remove(app);
    await eventually(() => expect(notices()).toEqual([appNotice]));
  });

  test('a publish that races a listen is not lost', async () => {
    const { server, client } = await start();
    for (let round = 0; round < 15; round++) {
      const key = { dataId: `race${round}` };
      const listener = await connect(server);
      const [notices] = await Promise.all([listener.listen([{ ...key, md5: '' }]), client.publish(key, 'a')]);
      await eventually(() => expect(notices()).toHaveLength(1));
    }
  });

  test('a beta release reaches and wakes only its addresses, and outlasts a formal publish', async () => {
    const { server, client } = await start();
    await client.publish(app, 'formal');
    const [chosen, other] = [await connect(server, { ip: '10.0.0.5' }), await connect(server, { ip: '10.0.0.6' })];
    const chosenNotices = await chosen.listen([{ ...app, md5: md5('formal') }]);
    const otherNotices = await other.listen([{ ...app, md5: md5('formal') }]);
    await client.publish(app, 'beta', { betaIps: '10.0.0.4, 10.0.0.5' });
    await eventually(() => expect(chosenNotices()).toEqual([appNotice]));
    expect(await other.get(app)).toMatchObject({ content: 'formal', beta: false });
    expect(otherNotices()).toEqual([]);

    await client.publish(app, 'formal 2');
    expect(await chosen.get(app)).toMatchObject({ content: 'beta', beta: true });
    expect(await chosen.changed([{ ...app, md5: md5('beta') }])).toEqual([]);
    await client.remove(app, 'beta');
    expect((await chosen.get(app))?.content).toBe('formal 2');
  });

  test('a tag release goes to clients with the tag, and a read that names another tag gets nothing', async () => {
    const { server, client } = await start();
    await client.publish(app, 'formal');
    await client.publish(app, 'blue', { tag: 'blue' });
    const tagged = await connect(server, { tag: 'blue' });
    expect(await tagged.changed([{ ...app, md5: md5('blue') }])).toEqual([]);
    expect((await tagged.get(app))?.content).toBe('blue');
    expect((await client.get(app, 'blue'))?.content).toBe('blue');
    expect(await client.get(app, 'green')).toBeUndefined();
    await client.remove(app, 'blue');
    expect((await tagged.get(app))?.content).toBe('formal');
  });

  test('an encrypted data key passes through', async () => {
    const { client } = await start();
    await client.publish({ dataId: 'cipher-aes-a' }, 'c1ph3r', { encryptedDataKey: 'a+/b==' });
    expect(await client.get({ dataId: 'cipher-aes-a' })).toMatchObject({
      content: 'c1ph3r',
      encryptedDataKey: 'a+/b==',
    });
  });

  test.each([
    ['an illegal dataId', { dataId: 'a b' }, 'x', {}, /dataId.*illegal characters/],
    ['a path as dataId', { dataId: '../a' }, 'x', {}, /dataId.*illegal characters/],
    ['a long dataId', { dataId: 'a'.repeat(257) }, 'x', {}, /should not exceed 256/],
    ['an illegal group', { ...app, group: 'a@b' }, 'x', {}, /group.*illegal characters/],
    ['an illegal tenant', { ...app, tenant: 'a/b' }, 'x', {}, /tenant.*illegal characters/],
    ['blank content', app, ' \n', {}, /content/],
    ['content one byte over the limit', app, 'x'.repeat(tenMiB + 1), {}, /larger than 10485760/],
    ['a long tag', app, 'x', { tag: 't'.repeat(17) }, /should not exceed 16/],
    ['a data key that would break a header', app, 'x', { encryptedDataKey: 'a\r\nb' }, /printable/],
    ['a beta without addresses', app, 'x', { betaIps: ',' }, /needs a rule/],
  ])('%s is refused with 400 and changes nothing', async (_what, key, content, extras, message) => {
    const { server, client } = await start();
    const error = await client.publish(key, content, extras).catch((thrown) => thrown);
    expect(error.message).toMatch(/^400 /);
    expect(error.message).toMatch(message);
    expect([...server.core.configs.all()]).toEqual([]);
    expect(server.core.trace.refusals).toHaveLength(1);
  });

  test('a push is traced from stored to received, and the trace holds no content', async () => {
    const { server, client } = await start({ app: 'orders' });
    const notices = await client.listen([{ ...app, md5: '' }]);
    await server.core.configs.publish({ ...keyNamed('app.yaml'), content: 'hunter2' }, author);
    await eventually(() => expect(notices()).toHaveLength(1));
    await client.get(app);
    const [{ storedMs, deliveries }] = server.core.pushes.list();
    expect(deliveries).toMatchObject([{ nickname: 'orders #1', md5: md5('hunter2') }]);
    expect(deliveries[0].receivedMs).toBeUndefined();

    await client.changed([{ ...app, md5: md5('hunter2') }]);
    const times = [storedMs, deliveries[0].notifiedMs!, deliveries[0].fetchedMs!, deliveries[0].receivedMs!];
    expect(times.every((time, index) => time > (times[index - 1] ?? 0))).toBe(true);
    const { exchanges } = server.core.clients.list()[0];
    expect(exchanges.filter(({ kind }) => kind !== 'push').map(({ kind }) => kind)).toEqual([
      'listen',
      'read',
      'listen',
    ]);
    expect(JSON.stringify(exchanges)).not.toContain('hunter2');
  });

  test('while the hub is paused nobody hears, and afterwards everybody does', async () => {
    const { server, client } = await start();
    const early = await (await connect(server)).listen([{ ...app, md5: '' }]);
    server.core.hub.setPaused(true);
    await client.publish(app, 'a');
    const late = await (await connect(server)).listen([{ ...app, md5: '' }]);
    expect([early(), late()]).toEqual([[], []]);
    server.core.hub.setPaused(false);
    await eventually(() => expect([early(), late()]).toEqual([[appNotice], [appNotice]]));
  });

  test('a fault hits only its target, and ends when removed', async () => {
    const { server, client } = await start({ app: 'orders' });
    const bystander = await connect(server, { app: 'billing' });
    await client.publish(app, 'a');
    const target = [{ label: 'AppName', operator: 'in' as const, values: ['orders'] }];
    const denied = server.core.faults.add({ kind: 'status', status: 403 }, target);
    await expect(client.get(app)).rejects.toThrow(/^403 .*injected fault/);
    server.core.faults.remove(denied.id);
    expect((await client.get(app))?.content).toBe('a');
    server.core.faults.add({ kind: 'reset' }, target);
    await expect(client.get(app)).rejects.toThrow(/ECONNRESET|hang up|UNAVAILABLE|INTERNAL|CANCELLED/);
    expect((await bystander.get(app))?.content).toBe('a');
  });

  test('a rate limit refuses with 503 on its own point only', async () => {
    const { server, client } = await start();
    server.core.rateLimits.set('ConfigQuery', 0);
    await client.publish(app, 'a');
    await expect(client.get(app)).rejects.toThrow(/^503 /);
  });
});
