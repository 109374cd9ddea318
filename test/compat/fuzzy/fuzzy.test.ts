import { exec } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, type TestContext } from 'vitest';
import { startServer } from '../../../server/index.ts';
import { eventually } from '../support/eventually.ts';
import { freeNacosPort, loopbackPort } from '../support/ports.ts';
import { clientFor, otherServer, sdks } from '../support/scenario.ts';
import { sdkNamed, type Sdk } from '../support/sdks.ts';

const java = sdkNamed('java@3.2.1');
const sdk: Sdk = {
  ...java,
  recipe: {
    name: `${java.name}-fuzzy`,
    files: [...java.recipe.files, join(import.meta.dirname, 'FuzzyDriver.java')],
    commands: java.recipe.commands.map((command) =>
      command[0] === 'javac' ? [...command, 'FuzzyDriver.java'] : command,
    ),
  },
  command: (launch) => java.command(launch).with(-1, 'FuzzyDriver'),
};

/** Another server is restarted only if CONFDESK_COMPAT_RESTART holds a command that does so and waits for it. */
async function restartableServer({ onTestFinished }: TestContext) {
  if (otherServer) {
    const command = process.env.CONFDESK_COMPAT_RESTART;
    return { port: loopbackPort(otherServer), restart: command ? () => promisify(exec)(command) : undefined };
  }
  const options = { dataDir: await mkdtemp(join(tmpdir(), 'confdesk-fuzzy-')), port: await freeNacosPort() };
  let server = await startServer(options);
  onTestFinished(async () => {
    await server.close();
    await rm(options.dataDir, { recursive: true });
  });
  async function restart() {
    await server.close();
    server = await startServer(options);
  }
  return { port: options.port, restart };
}

test.runIf(sdks.includes(java))(
  'a fuzzy watch gets the first list, additions and deletions, also across a restart',
  { timeout: 600_000 },
  async (context) => {
    const { port, restart } = await restartableServer(context);
    const address = `127.0.0.1:${port}`;
    const [app, operator] = await Promise.all([
      clientFor(context, sdk, { address }),
      clientFor(context, sdk, { address }),
    ]);
    const group = `G-${randomUUID()}`;
    const instance = { port: 9 };

    // Each name is a config and a service. The operator's calls fail while it reconnects.
    async function add(name: string) {
      await eventually(async () => expect(await operator.publish({ dataId: name, group }, 'a=1')).toBe(true));
      await eventually(() => operator.register({ service: name, group }, instance));
    }
    async function remove(name: string) {
      await eventually(async () => expect(await operator.remove({ dataId: name, group })).toBe(true));
      await eventually(() => operator.deregister({ service: name, group }, instance));
    }
    const served = (name: string) =>
      eventually(async () => {
        expect(await operator.get({ dataId: name, group })).toBe('a=1');
        expect(await operator.instances({ service: name, group }, { subscribe: false })).toHaveLength(1);
      });
    // After a reconnect Nacos 3.0.3 puts deletions into a list, where the SDK ignores those of services.
    const lost = otherServer && 'DELETE_SERVICE shop-stock';
    const heard = (...expected: string[]) =>
      eventually(() => {
        const events = app.driver.events.map(({ type, name }) => `${type} ${name}`);
        const both = expected.flatMap((each) => ['_CONFIG ', '_SERVICE '].map((kind) => each.replace(' ', kind)));
        expect([...new Set(events)].sort()).toEqual(both.filter((each) => each !== lost).sort());
      }).then(() => (app.driver.events.length = 0));

    for (const name of ['shop-cart', 'shop-pay', 'bank']) await add(name);
    for (const name of ['shop-cart', 'shop-pay']) await served(name);
    const configs = await app.driver.call<string[]>('watchConfigs', { dataId: 'shop-*', group });
    expect(configs.sort()).toEqual([`shop-cart+${group}+public`, `shop-pay+${group}+public`]);
    const services = await app.driver.call<string[]>('watchServices', {
      service: 'shop-*',
      group: `*${group.slice(2)}`,
    });
    expect(services.sort()).toEqual([`public@@${group}@@shop-cart`, `public@@${group}@@shop-pay`]);
    await heard('ADD shop-cart', 'ADD shop-pay');

    await add('workshop-tools');
    await add('shop-stock');
    await heard('ADD shop-stock');
    await remove('shop-cart');
    await heard('DELETE shop-cart');
    if (!restart) return;

    // The app is paused, so that it misses these changes.
    app.driver.setPaused(true);
    await restart();
    await remove('shop-stock');
    await add('shop-missed');
    for (const name of ['shop-pay', 'shop-missed']) await served(name);
    app.driver.setPaused(false);
    await heard('ADD shop-missed', 'DELETE shop-stock');

    await add('shop-later');
    await remove('shop-pay');
    await heard('ADD shop-later', 'DELETE shop-pay');
  },
);
