import { cp, rm } from 'node:fs/promises';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ConfigClient } from '../../server/client/config-client.ts';
import type { ServerOptions } from '../../server/index.ts';
import { Demo } from '../../server/tools/demo/index.ts';
import { beats, type Beat } from '../../server/tools/demo/model.ts';
import { Simulator } from '../../server/tools/simulator/index.ts';
import { author, eventually, keyNamed, temporaryFolder, testServer } from '../support/server.ts';

async function startDemo(options: ServerOptions = {}) {
  const server = await testServer(options);
  const demo = server.tools.get(Demo);
  await demo.start('en');
  const stage = async () => (await demo.view())!;
  return {
    server,
    demo,
    stage,
    async playTo(beat: Beat) {
      for (let now = (await stage()).beat; now !== beat; now = (await stage()).beat) await demo.next(now);
    },
    banners: (...wanted: (string | undefined)[]) =>
      eventually(async () => expect((await stage()).cards.map(({ shop }) => shop?.banner)).toEqual(wanted)),
    listen(key: { namespace: string; group: string; dataId: string }, appName: string) {
      const client = new ConfigClient({ serverAddr: server.address, namespace: key.namespace, appName });
      onTestFinished(() => client.close());
      client.addListener(key, () => undefined);
    },
  };
}

test('keys pressed without a pause still boot from the right snapshot, and the outage spares other clients', async () => {
  const { server, demo, stage, playTo, listen } = await startDemo();
  listen(demo.key!, 'guest');
  await playTo('outage');
  await eventually(async () =>
    expect((await stage()).cards).toMatchObject([
      { online: false },
      { online: false },
      { online: false, source: 'snapshot', shop: { banner: 'Try our new look', discount: 20 } },
      { id: 'guest-1', online: true },
    ]),
  );
  await server.core.configs.publish({ ...demo.key!, content: 'banner: Still open' }, author);
  await eventually(async () =>
    expect((await stage()).cards.map(({ behind, shop }) => [behind, shop?.banner])).toEqual([
      ...Array(3).fill([true, 'Try our new look']),
      [false, 'Still open'],
    ]),
  );
});

test('the same key pressed in two tabs plays one beat', async () => {
  const { demo, stage } = await startDemo();
  await Promise.all([demo.next('ready'), demo.next('ready')]);
  expect((await stage()).beat).toBe(beats[1]);
});

test('the script keeps what was improvised, and gets over broken text and removed clients', async () => {
  const { server, demo, stage, playTo, banners } = await startDemo();
  await demo.perform((show) => show.publish('# mine\nprices:\n  Tea: 2\n'));
  await playTo('discount');
  expect((await stage()).content).toMatch(/^# mine\nprices:\n {2}Tea: 2\nbanner: Happy/);

  await demo.perform((show) => show.publish('banner: [oops'));
  await banners(undefined, undefined, undefined);
  await server.tools.get(Simulator).remove('all');
  await playTo('promote');
  await banners(...Array(3).fill('Try our new look'));
});

test('a gRPC client takes an improvised failover file and gives it up again', async () => {
  const { demo, banners } = await startDemo();
  const opening = 'Fresh coffee, all day';
  await demo.perform((show) => show.act('harbor', 'pin'));
  await banners('Set by a local file', opening, opening);
  await demo.perform((show) => show.publish('banner: New'));
  await banners('Set by a local file', 'New', 'New');
  await demo.perform((show) => show.act('harbor', 'unpin'));
  await banners('New', 'New', 'New');
});

test('the public view holds no secret, no path, no address and nothing from outside the demo', async () => {
  const dataDir = await temporaryFolder();
  const { server, demo, playTo, banners, listen } = await startDemo({ dataDir });
  await server.core.configs.publish({ ...keyNamed('payroll.yaml'), content: 'salary: 9000' }, author);
  listen(keyNamed('payroll.yaml'), 'outsider');
  listen(demo.key!, 'guest');
  await playTo('stuck');
  const banner = 'See https://me:hunter2@shop.example';
  await demo.perform((show) => show.publish(`banner: ${banner}\npassword: swordfish`));
  await banners(banner, banner, 'Set by a local file', banner);
  await demo.perform((show) => show.replayLatest());

  const view = await demo.publicView();
  expect(view?.cards[3]).toMatchObject({
    name: expect.stringContaining('guest'),
    shop: { banner: expect.stringMatching(/me:•+@/) },
  });
  expect(JSON.stringify(view)).not.toMatch(
    /hunter2|swordfish|payroll|salary|outsider|127\.0\.0\.1|confdesk-test|nacos/,
  );
  expect((await demo.why('airport'))?.places[0]?.path).toContain(dataDir);
});

test('reset leaves nothing but a config that someone else put into the namespace', async () => {
  const { server, demo, playTo } = await startDemo();
  const key = demo.key!;
  const mine = { ...key, dataId: 'mine.yaml' };
  await server.core.configs.publish({ ...mine, content: 'a: 1' }, author);
  await playTo('gray');
  await demo.reset();
  expect(server.core.configs.list()).toMatchObject([mine]);
  expect(server.core.configs.history(key)).toEqual([]);
  expect(server.core.namespaces.get(key.namespace)).toBeDefined();
  expect(await demo.publicView()).toBeNull();
});

test('a server that is stopped clears its demo', async () => {
  const dataDir = await temporaryFolder();
  const { server } = await startDemo({ dataDir });
  await server.close();
  const { core } = await testServer({ dataDir });
  expect(core.namespaces.list().map(({ id }) => id)).toEqual(['public']);
  expect(readdirSync(dataDir)).not.toContain('simulator');
});

test("what a killed server left is cleared at the next start, and the user's look-alike is not", async () => {
  const [dataDir, copy] = [await temporaryFolder(), await temporaryFolder()];
  const { server, demo, playTo } = await startDemo({ dataDir });
  const lookAlike = { ...demo.key!, namespace: 'demo-abc123' };
  await server.core.configs.publish({ ...lookAlike, content: 'banner: Mine' }, author);
  await playTo('replay');
  // Clients that still write their files would change the folder under the copy.
  await server.tools.get(Simulator).control('all', 'kill');
  // The folder as a kill would leave it, less the lock, whose owner is still alive here.
  await cp(dataDir, copy, { recursive: true, filter: (path) => !basename(path).includes('lock') });
  await rm(join(copy, 'server.json'));

  const { core } = await testServer({ dataDir: copy });
  expect(core.namespaces.list().map(({ id }) => id)).toEqual(['public', 'demo-abc123']);
  expect(core.configs.list()).toMatchObject([lookAlike]);
  expect(core.configs.history(demo.key!)).toEqual([]);
  expect(readdirSync(copy)).not.toContain('simulator');
});

test.for(['a rollback', 'an edit'])(
  'the step after the mistake brings back the last good version, after %s too',
  async (move) => {
    const { demo, stage, playTo } = await startDemo();
    await playTo('promote');
    const good = (await stage()).content;
    await playTo('mistake');
    await demo.perform((show) => (move === 'an edit' ? show.publish('banner: Mine') : show.rollBack()));
    await playTo('rollback');
    expect((await stage()).content).toBe(good);
  },
);
