import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sentenceOf } from '../../server/model/messages/findings.ts';
import { readOwnConfig } from '../../server/tools/explain/explainer.ts';
import { callsOf, configClient, deadAddress, named, stubServer } from '../client/support.ts';
import { freeNacosPort } from '../compat/support/ports.ts';
import { polarisOverHttp } from '../support/polaris.ts';
import { author, eventually, keyNamed, lastingPorts, md5, temporaryFolder } from '../support/server.ts';
import { harmlessOperations } from './relay.ts';
import { deskServer, following, teamServer } from './support.ts';

const key = keyNamed('app.yaml');
const text = (url: string, size = 1) => `# ours\ndb:\n  url: ${url} # careful\nsize: ${size}\n`;
const mine = { key, values: [{ key: 'db.url', value: 'mine' }] };
const everything = { remote: 'team', namespaces: [] };

describe.each([
  ['grpc', true],
  ['http', false],
] as const)('over %s', (protocol, grpc) => {
  test('apps get the team’s configs live, and nothing is written there', async () => {
    const { team, desk, relay } = await following({}, { grpc });
    await team.publish('app.yaml', text('shared'), 'dev');
    const app = configClient({ serverAddr: desk.server.address, protocol, namespace: 'dev' });
    const [calls, late] = [callsOf(app, 'app.yaml'), callsOf(app, 'late')];
    await eventually(() => expect(calls).toEqual([text('shared')]));
    await team.publish('app.yaml', text('shared', 2), 'dev');
    await team.publish('late', 'here now', 'dev');
    await eventually(() => expect([calls.at(-1), late.at(-1)]).toEqual([text('shared', 2), 'here now']));
    await team.server.core.configs.remove(keyNamed('app.yaml', 'dev'), author);
    await eventually(() => expect(calls.at(-1)).toBeNull());

    await app.publish(named('late'), 'from my app');
    expect(await desk.value('late', 'dev')).toBe('from my app');
    await app.remove(named('late'));
    expect(await desk.value('late', 'dev')).toBe('here now');
    await desk.http('POST', '/v1/ns/instance', { form: { serviceName: 'pay', ip: '10.9.9.9', port: 1 } });
    expect((await desk.api.follow.status.query())?.protocol).toBe(protocol);
    expect(relay.operations()).toContain(grpc ? 'ConfigQueryRequest' : 'GET /nacos/v1/cs/configs');
    expect(harmlessOperations).toEqual(expect.arrayContaining(relay.operations()));
    expect(relay.text()).not.toMatch(/from.my.app|10\.9\.9\.9/);
  });

  test('offline, also after a restart, apps get the recording, and never a 404 that the team did not give', async () => {
    const dataDir = await temporaryFolder();
    const { team, desk, relay } = await following({ dataDir }, { grpc });
    await team.server.core.configs.publish(
      { ...keyNamed('cipher-aes-a'), content: 'x1', encryptedDataKey: 'k' },
      author,
    );
    await team.publish('app.yaml', text('shared'));
    await Promise.all(['cipher-aes-a', 'app.yaml', 'absent'].map((dataId) => desk.value(dataId)));
    await desk.server.close();
    relay.set('cut');

    const again = await deskServer({ dataDir, follow: relay.address });
    expect(await again.api.follow.status.query()).toMatchObject({ state: 'offline', recordedAt: expect.any(Number) });
    expect(await Promise.all(['app.yaml', 'absent', 'new'].map((id) => again.value(id)))).toEqual([
      text('shared'),
      404,
      500,
    ]);
    expect((await again.read('cipher-aes-a')).headers['encrypted-data-key']).toBe('k');
    const listened = await again.http('POST', '/v1/cs/configs/listener', {
      form: { 'Listening-Configs': `new\x02DEFAULT_GROUP\x02${md5('snapshot')}\x01` },
    });
    expect(listened.text).toBe('');

    await team.publish('app.yaml', text('shared', 2));
    relay.set('open');
    await eventually(async () =>
      expect([await again.value('app.yaml'), await again.value('new')]).toEqual([text('shared', 2), 404]),
    );
  });
});

test('a hanging server gives an error, not a wait without end', async () => {
  const { team, desk, relay } = await following();
  await team.publish('known', 'a');
  await desk.value('known');
  relay.set('hanging');
  expect([await desk.value('known'), await desk.value('unknown')]).toEqual(['a', 500]);
});

test('the doctor examines the team’s configs, and offers no fix that it could not make', async () => {
  const { team, desk } = await following();
  await team.publish('orders.yaml', 'a: [');
  await team.publish('marked.properties', '\uFEFFa=1');
  await desk.api.follow.recordAll.mutate();
  await desk.value('orders.yml');
  const { findings } = await desk.api.doctor.examine.query({ wait: true });
  expect(findings.map(({ kind, fix }) => [kind, fix]).sort()).toEqual([
    ['byte-order-mark', undefined],
    ['near-extension', undefined],
    ['unparsable', undefined],
  ]);
});

test('Polaris clients are served too', async () => {
  const { team, desk } = await following({ polarisPort: 0 });
  await team.publish('app.yaml', 'a: 1', 'dev', 'g');
  const answer = await polarisOverHttp(desk.server).call('GetConfigFile', {
    namespace: 'dev',
    group: 'g',
    fileName: 'app.yaml',
  });
  expect(answer.configFile.content).toBe('a: 1');
});

describe('overrides', () => {
  test('keep one key while the others flow, and show in Pushes, the doctor and Explain', async () => {
    const { team, desk, relay } = await following();
    await team.publish('app.yaml', text('shared'));
    const calls = callsOf(configClient({ serverAddr: desk.server.address, protocol: 'grpc' }), 'app.yaml');
    await eventually(() => expect(calls).toHaveLength(1));
    await desk.api.follow.set.mutate(mine);
    await eventually(() => expect(calls.at(-1)).toBe(text('mine')));
    await team.publish('app.yaml', text('moved', 2));
    await eventually(() => expect(calls).toEqual([text('shared'), text('mine'), text('mine', 2)]));

    expect(desk.server.core.pushes.list().map((push) => push.author.via)).toEqual(['team', 'override']);
    const { findings } = await desk.api.doctor.examine.query({ wait: true });
    expect(findings.map(({ kind }) => kind)).toEqual(['follow-team-changed', 'follow-override']);
    expect(sentenceOf(findings[1]!)).toContain('db.url in app.yaml');
    expect(await readOwnConfig(desk.server.core, key)).toMatchObject({
      content: text('mine', 2),
      overrides: [{ key: 'db.url', theirs: 'moved' }],
    });
    // Export and push read the store.
    expect(desk.server.core.configs.list()).toEqual([]);
    expect(relay.text()).not.toContain('mine');

    const { undo } = await desk.api.follow.turn.mutate({ selections: [{ key }], on: false });
    expect(await desk.value('app.yaml')).toBe(text('moved', 2));
    await desk.api.configs.undo.mutate({ undo });
    expect(await desk.value('app.yaml')).toBe(text('mine', 2));
  });

  test('that no longer fit hold the last good text, also over a restart', async () => {
    const dataDir = await temporaryFolder();
    const { team, desk, relay } = await following({ dataDir });
    await team.publish('app.yaml', text('jdbc:shared'));
    await desk.api.follow.set.mutate(mine);
    for (const [content, code] of [
      ['db: [', 'follow.unparsable'],
      ['db:\n  main-url: jdbc:shared\n', 'follow.key-moved'],
    ]) {
      await team.publish('app.yaml', content!);
      await eventually(async () => expect((await desk.api.follow.config.query(key)).misfit?.code).toBe(code));
      expect(await desk.value('app.yaml')).toBe(text('mine'));
    }
    await desk.server.close();
    const again = await deskServer({ dataDir, follow: relay.address });
    expect(await again.value('app.yaml')).toBe(text('mine'));
    await team.publish('app.yaml', text('jdbc:shared', 3));
    await eventually(async () => expect(await again.value('app.yaml')).toBe(text('mine', 3)));
  });

  test('from the editor are refused if the team or another page changed the config meanwhile', async () => {
    const { team, desk } = await following();
    await team.publish('app.yaml', text('shared'));
    const save = (seen: string, content: string) => desk.api.follow.edit.mutate({ key, seen, content, whole: false });
    const first = await desk.api.follow.config.query(key);
    await save(first.seen, text('mine'));
    await expect(save(first.seen, text('other'))).rejects.toThrow('changed meanwhile');
    const second = await desk.api.follow.config.query(key);
    expect(second.rows).toMatchObject([{ key: 'db.url', mine: 'mine', theirs: 'shared' }]);
    await team.publish('app.yaml', text('shared', 2));
    await eventually(async () => expect(await desk.value('app.yaml')).toBe(text('mine', 2)));
    await expect(save(second.seen, text('other'))).rejects.toThrow('changed meanwhile');
    await expect(desk.api.follow.set.mutate({ ...mine, key: keyNamed('typo.yaml') })).rejects.toThrow(
      'The team has no',
    );
  });

  test('stay with a server whose address list grows', async () => {
    const dataDir = await temporaryFolder();
    const { team, desk, relay } = await following({ dataDir });
    await team.publish('app.yaml', text('shared'));
    await desk.api.follow.set.mutate(mine);
    await desk.server.close();
    const again = await deskServer({ dataDir, follow: `${await deadAddress()},${relay.address}` });
    await again.reaches('live');
    expect(await again.value('app.yaml')).toBe(text('mine'));
  });

  test('and recordings belong to one remote', async () => {
    const dataDir = await temporaryFolder();
    const { team, desk } = await following({ dataDir });
    await team.publish('app.yaml', text('shared'));
    await desk.api.follow.set.mutate(mine);
    await desk.server.close();
    const other = await teamServer();
    other.relay.set('cut');
    expect(await (await deskServer({ dataDir, follow: other.relay.address })).value('app.yaml')).toBe(500);
  });
});

test('the switch lists clashes, lasts over a restart, and leaves local configs as they were', async () => {
  const [team, dataDir] = [await teamServer(), await temporaryFolder()];
  const first = await deskServer({ dataDir });
  for (const dataId of ['pulled', 'kept', 'only-here'])
    await first.server.core.configs.publish({ ...keyNamed(dataId), content: 'local' }, { via: 'pull' });
  for (const dataId of ['pulled', 'kept', 'unasked']) await team.publish(dataId, 'team');
  await first.api.remotes.add.mutate({ name: 'team', address: team.relay.address });
  const { clashes } = await first.api.follow.preview.query(everything);
  expect(clashes.map((clash) => clash.key.dataId)).toEqual(['pulled', 'kept']);
  await expect(
    first.api.follow.start.mutate({ ...everything, keep: [{ ...clashes[1]!, localMd5: md5('older') }] }),
  ).rejects.toThrow('changed meanwhile');
  await first.api.follow.start.mutate({ ...everything, keep: clashes.slice(1) });
  expect(await first.api.follow.recordAll.mutate()).toEqual({ configs: 3, services: 0, gaps: [] });
  await expect(first.api.remotes.remove.mutate({ name: 'team' })).rejects.toThrow('Stop following it first');
  await first.server.close();

  team.relay.set('cut');
  const desk = await deskServer({ dataDir });
  expect(await desk.value('unasked')).toBe('team');
  team.relay.set('open');
  await desk.reaches('live');
  const values = () => Promise.all(['pulled', 'kept', 'only-here'].map((dataId) => desk.value(dataId)));
  expect(await values()).toEqual(['team', 'local', 'local']);
  await team.server.core.configs.remove(keyNamed('pulled'), author);
  await eventually(async () => expect(await desk.value('pulled')).toBe(404));
  await desk.api.follow.stop.mutate({ remote: 'team', forgetRecordings: false });
  expect(await values()).toEqual(['local', 'local', 'local']);
  await desk.api.remotes.remove.mutate({ name: 'team' });
  expect(desk.server.core.collection('follow-configs').all().size).toBe(0);
});

test('namespaces that are left out are neither fetched nor served from the team', async () => {
  const { team, desk, relay } = await following({ followNamespaces: ['dev'] });
  for (const namespace of ['dev', 'prod']) await team.publish('a', namespace, namespace);
  expect([await desk.value('a', 'dev'), await desk.value('a', 'prod')]).toEqual(['dev', 404]);
  expect(relay.text()).not.toContain('prod');
});

test('a server that follows itself, or a ring, is refused', async () => {
  const port = await freeNacosPort();
  await expect(deskServer({ port, consolePort: 0, follow: `127.0.0.1:${port}` })).rejects.toThrow('it is this server');
  const a = await deskServer(await lastingPorts());
  const b = await deskServer({ follow: a.server.address });
  const c = await deskServer({ follow: b.server.address });
  await a.server.core.configs.publish({ ...keyNamed('x'), content: 'from a' }, author);
  expect(await c.value('x')).toBe('from a');
  await a.api.remotes.add.mutate({ name: 'team', address: c.server.address });
  await expect(a.api.follow.start.mutate({ ...everything, keep: [] })).rejects.toThrow('it is this server');
  expect(await a.api.follow.status.query()).toBeNull();
});

test('a missing password is said at the start, and NACOS_PASSWORD supplies it', async () => {
  const [team, dataDir] = [await teamServer(), await temporaryFolder()];
  const first = await deskServer({ dataDir });
  await first.api.remotes.add.mutate({ name: 'team', address: team.relay.address, username: 'me', password: 'pw' });
  await first.api.follow.start.mutate({ ...everything, keep: [] });
  await first.server.close();
  const second = await deskServer({ dataDir });
  await second.reaches('needs-login');
  expect(second.logged).toEqual([expect.stringContaining('team needs a login')]);
  await second.api.remotes.edit.mutate({ name: 'team', address: team.relay.address, username: 'me', password: 'pw' });
  await second.reaches('live');
  await second.server.close();
  vi.stubEnv('NACOS_PASSWORD', 'pw');
  onTestFinished(() => void vi.unstubAllEnvs());
  await (await deskServer({ dataDir })).reaches('live');
});

test('a refusal and a gateway’s pages are told apart from an absence', async () => {
  vi.stubEnv('NACOS_USERNAME', 'me');
  onTestFinished(() => void vi.unstubAllEnvs());
  const answers: Record<string, [number, string]> = {
    login: [200, '{"accessToken":"t","tokenTtl":1000}'],
    state: [200, '{"version":"1.4.8"}'],
    'dataId=secret': [403, 'authorization failed!'],
    'dataId=gateway': [404, '<html>Not Found</html>'],
    'dataId=portal': [200, '<html>Sign in</html>'],
    dataId: [404, 'config data not exist'],
  };
  const { address } = await stubServer(({ url = '', headers }, response) => {
    const [status, body] = Object.entries(answers).find(([part]) => url.includes(part))?.[1] ?? [200, ''];
    if (!url.includes('listener') || headers['long-pulling-timeout-no-hangup']) response.writeHead(status).end(body);
  });
  const desk = await deskServer({ follow: address });
  expect(await Promise.all(['secret', 'gateway', 'portal', 'absent'].map((id) => desk.value(id)))).toEqual([
    403, 500, 500, 404,
  ]);
  expect((await desk.api.follow.status.query())?.failures.map(({ code }) => code).sort()).toEqual([
    'follow.failed',
    'follow.failed',
    'follow.refused',
  ]);
});
