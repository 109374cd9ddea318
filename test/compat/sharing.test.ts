import { afterAll, beforeAll, describe, expect, test, type TestContext } from 'vitest';
import { newFolder, removeFolder } from '../cli/support.ts';
import { bridgeIp, containerIp, startOn } from '../sharing/support.ts';
import { canMakeLan, guestIp, hostIp, makeLan, type Lan } from '../support/lan.ts';
import { eventually } from './support/eventually.ts';
import type { Sdk } from './support/sdks.ts';
import { clientFor, newConfigName, otherServer, sdks, useSdks } from './support/scenario.ts';

describe.skipIf(!canMakeLan || otherServer)('on another machine', () => {
  let lan: Lan;
  let server: Awaited<ReturnType<typeof startOn>>;
  let account: { username: string; password: string };
  useSdks();
  beforeAll(async () => {
    lan = await makeLan();
    await lan.connect('docker0', bridgeIp, containerIp);
    const flags = ['--host', '0.0.0.0', '-n', 'team', '--writable', '--trust', '172.17.0.0/24'];
    server = await startOn(lan, await newFolder(), flags);
    const [{ username, password }] = server.printed.sharing.accounts;
    account = { username, password };
  });
  afterAll(async () => {
    const logged = await server.stop();
    lan.close();
    await removeFolder(server.dataDir);
    expect(logged).toBe('');
  });

  const guestClient = (context: TestContext, sdk: Sdk, login: object) => {
    const onGuest: Sdk = { ...sdk, command: (launch) => [...lan.guest.enter, ...sdk.command(launch)] };
    return clientFor(context, onGuest, { address: `${hostIp}:8848`, namespace: 'team', ...login });
  };
  async function expectWorking(context: TestContext, client: Awaited<ReturnType<typeof guestClient>>, ip: string) {
    const name = newConfigName();
    context.expect(await client.publish(name, 'a=1')).toBe(true);
    context.expect(await client.get(name)).toBe('a=1');
    await client.listen(name);
    await server.publish('team', name.dataId, 'a=2');
    await client.untilReceived(name, 'a=2');

    const service = { service: name.dataId, group: name.group };
    await client.register(service, { ip, port: 8080 });
    await eventually(async () => context.expect(await client.instances(service)).toMatchObject([{ ip }]));
  }
  const javaSdks = sdks.filter(({ name }) => ['java@1.4.8', 'java@2.5.1'].includes(name));

  test.concurrent.for(javaSdks)(
    '$name gets nothing without an account, outside the trusted range',
    async (sdk, context) => {
      const name = newConfigName();
      await server.publish('team', name.dataId, 'a=1');
      await context.expect((await guestClient(context, sdk, {})).get(name)).rejects.toThrow('needs the user name');
    },
  );

  test.concurrent.for(sdks)('$name publishes, reads, listens and registers with an account', async (sdk, context) => {
    const client = await guestClient(context, sdk, account);
    await expectWorking(context, client, guestIp);
  });

  const logins = [
    { username: '', password: '' },
    { username: 'nacos', password: 'nacos' },
  ];
  test.concurrent.for(javaSdks.flatMap((sdk) => logins.map((login) => ({ sdk, ...login }))))(
    '$sdk.name works from a trusted network with the user name $username',
    async ({ sdk, ...login }, context) => {
      const client = await guestClient(context, sdk, { address: `${bridgeIp}:8848`, ...login });
      await expectWorking(context, client, containerIp);
    },
  );

  test('Java listeners carry on after the server restarts', async (context) => {
    const name = newConfigName();
    const clients = await Promise.all(javaSdks.map((sdk) => guestClient(context, sdk, account)));
    const push = async (content: string) => {
      await server.publish('team', name.dataId, content);
      await Promise.all(clients.map((client) => client.untilReceived(name, content)));
    };
    await Promise.all(clients.map((client) => client.listen(name)));
    await push('before');
    expect(await server.stop()).toBe('');
    server = await startOn(lan, server.dataDir, ['--host', '0.0.0.0']);
    await push('after');
  });
});
