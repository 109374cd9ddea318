/**
 * Real apps through a Confdesk that follows a team's server. That is a second Confdesk, or the Nacos that
 * CONFDESK_COMPAT_SERVER names, with NACOS_USERNAME and NACOS_PASSWORD. The tests write to it.
 */
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cliPath, launch, whenReady } from '../../cli/support.ts';
import { configClient, named, stubServer } from '../../client/support.ts';
import { Link, type LinkOptions } from '../../../server/client/link.ts';
import { NamingClient } from '../../../server/client/naming-client.ts';
import { harmlessOperations, startRelay } from '../../follow/relay.ts';
import { deskServer } from '../../follow/support.ts';
import { testLan } from '../../sharing/support.ts';
import { canMakeLan } from '../../support/lan.ts';
import { keyNamed, lastingPorts, temporaryFolder, testServer } from '../../support/server.ts';
import { boot2_7, prepareStack } from '../spring/spring-app.ts';
import { DriverProcess } from '../support/driver-process.ts';
import { otherServer } from '../support/scenario.ts';
import { prepare } from '../support/sdk-cache.ts';
import { startClient } from '../support/sdk-client.ts';
import { sdkNamed } from '../support/sdks.ts';

const { NACOS_USERNAME: username, NACOS_PASSWORD: password } = process.env;
const here = (name: string) => join(import.meta.dirname, name);
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 40_000, interval: 100 });

async function java(classPath: string[], args: string[], enter: string[] = []) {
  const home = await temporaryFolder();
  const flags = [
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    `-Duser.home=${home}`,
    '-cp',
    classPath.join(delimiter),
  ];
  const driver = new DriverProcess(args[0]!, [...enter, 'java', ...flags, ...args], {
    cwd: home,
    env: { PATH: process.env.PATH },
  });
  onTestFinished(() => driver.kill());
  return driver;
}

async function team() {
  const serverAddr = otherServer ?? (await testServer()).address;
  const relay = await startRelay({ port: Number(serverAddr.split(':')[1]) });
  onTestFinished(relay.close);
  return { relay, login: { serverAddr, username, password, protocol: 'grpc', namespace: 'dev' } as const };
}

/** Registers a web server that answers with `answer`. */
async function provide(options: LinkOptions, name: string, answer: string) {
  const { address } = await stubServer((_, response) => response.end(answer));
  const link = new Link(options);
  const client = new NamingClient(link);
  onTestFinished(() => [link, client].forEach((part) => part.close()));
  client.register({ group: 'DEFAULT_GROUP', name, ip: '127.0.0.1', port: Number(address.split(':')[1]) });
}

test('a Spring app refreshes, keeps its override, calls both sides, and boots again offline', async () => {
  const lib = join(await prepareStack(boot2_7), 'lib/*');
  const built = await prepare({
    name: 'checkout',
    files: [here('Checkout.java')],
    commands: [['javac', '--release', '8', '-nowarn', '-proc:none', '-cp', lib, '-d', 'classes', 'Checkout.java']],
  });
  const { relay, login } = await team();
  const publish = (greeting: string) =>
    configClient(login).publish(named('checkout.yaml'), `db:\n  url: shared\ngreeting: ${greeting}\n`, {
      type: 'yaml',
    });
  await publish('hello');
  for (const name of ['pay', 'stock']) await provide(login, name, `team ${name}`);
  const options = { dataDir: await temporaryFolder(), follow: relay.address, ...(await lastingPorts()) };
  const desk = await deskServer(options);
  await provide({ serverAddr: desk.server.address, namespace: 'dev' }, 'stock', 'my stock');
  await eventually(() =>
    desk.api.follow.set.mutate({ key: keyNamed('checkout.yaml', 'dev'), values: [{ key: 'db.url', value: 'mine' }] }),
  );

  // Each boot has a new home folder, so no snapshot of the SDK's can stand in for the recording.
  async function boot() {
    const settings = {
      'spring.application.name': 'checkout',
      'spring.cloud.nacos.server-addr': desk.server.address,
      'spring.cloud.nacos.config.namespace': 'dev',
      'spring.cloud.nacos.config.file-extension': 'yaml',
      'spring.cloud.nacos.discovery.namespace': 'dev',
      'spring.cloud.nacos.discovery.ip': '127.0.0.9',
      'server.address': '127.0.0.1',
      'server.port': 0,
    };
    const app = await java(
      [join(built, 'classes'), lib],
      ['checkout.Checkout', ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)],
    );
    const ask = (op: string, ...names: string[]) => Promise.all(names.map((name) => app.call(op, { name })));
    return { app, values: () => ask('property', 'greeting', 'db.url'), answers: () => ask('call', 'pay', 'stock') };
  }

  const first = await boot();
  expect(await first.values()).toEqual(['hello', 'mine']);
  expect(await first.answers()).toEqual(['team pay', 'my stock']);
  await publish('again');
  await eventually(async () => expect(await first.values()).toEqual(['again', 'mine']));
  expect(harmlessOperations).toEqual(expect.arrayContaining(relay.operations()));
  expect(relay.text()).not.toMatch(/127\.0\.0\.9|mine/);

  await first.app.kill();
  await desk.server.close();
  relay.set('cut');
  await deskServer(options);
  const second = await boot();
  expect(await second.values()).toEqual(['again', 'mine']);
  await eventually(async () => expect(await second.answers()).toEqual(['team pay', 'my stock']));
}, 180_000);

test.each(['java@1.4.8', 'java@2.5.1'])(
  'with nothing recorded, %s is answered in time and keeps its snapshot',
  async (sdk) => {
    const { relay, login } = await team();
    const name = named(`snapshot-${sdk.slice(5)}`);
    await configClient(login).publish(name, 'from the team');
    const options = { follow: relay.address, ...(await lastingPorts()) };
    let desk = await deskServer(options);
    const client = await startClient(sdkNamed(sdk), { address: desk.server.address, namespace: 'dev' });
    onTestFinished(client.close);
    await eventually(async () => expect(await client.get(name)).toBe('from the team'));

    for (const failure of ['cut', 'hanging'] as const) {
      await desk.server.close();
      relay.set('open');
      desk = await deskServer(options);
      await eventually(async () => expect(await client.publish(named('reconnected'), 'yes')).toBe(true));
      relay.set(failure);
      expect(await client.get(name)).toBe('from the team');
      // Had the SDK timed out instead, the server's answer would not be in the wire log yet.
      const reads = desk.server.core.clients
        .list()
        .flatMap(({ exchanges }) => exchanges)
        .filter(({ kind }) => kind === 'read');
      expect(new Set(reads.map(({ outcome }) => outcome))).toEqual(new Set(['failed']));
    }
  },
  120_000,
);

// Dubbo listens on every address, so all of this runs in a network namespace.
test.skipIf(!canMakeLan && !otherServer)(
  'a Dubbo consumer finds a local provider ahead of the team’s',
  async () => {
    const built = await prepare({
      name: 'dubbo@3.3.4',
      files: ['pom.xml', 'Greeter.java'].map(here),
      commands: [
        ['mvn', '-B', '-q', 'dependency:copy-dependencies', '-DoutputDirectory=lib'],
        ['javac', '--release', '8', '-nowarn', '-proc:none', '-cp', 'lib/*', '-d', 'classes', 'Greeter.java'],
      ],
    });
    const enter = otherServer ? [] : (await testLan()).host.enter;
    async function serve(...args: string[]) {
      const [program, ...rest] = [...enter, process.execPath, cliPath, 'serve', '--in-memory', '--port', '0', ...args];
      return (await whenReady(launch(program!, rest))).address;
    }
    const dubbo = (...args: string[]) =>
      java([join(built, 'classes'), join(built, 'lib/*')], ['greeter.Greeter', ...args], enter);
    const teams = otherServer ?? (await serve());
    const desk = `nacos://${await serve('--follow', teams)}`;
    await (
      await dubbo(`nacos://${teams}${username ? `?username=${username}&password=${password}` : ''}`, 'team')
    ).call('who');

    const consumer = await dubbo(desk);
    const onlyHears = (who: string) =>
      eventually(async () =>
        expect(await Promise.all(Array.from({ length: 12 }, () => consumer.call('who')))).toEqual(Array(12).fill(who)),
      );
    await onlyHears('team');
    const mine = await dubbo(desk, 'mine');
    await onlyHears('mine');
    await mine.kill();
    await onlyHears('team');
  },
  180_000,
);
