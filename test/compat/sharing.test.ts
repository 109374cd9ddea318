import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newFolder, removeFolder } from '../cli/support.ts';
import { startOn } from '../sharing/support.ts';
import { canMakeLan, guestIp, hostIp, makeLan, type Lan } from '../support/lan.ts';
import { eventually } from './support/eventually.ts';
import { clientFor, newConfigName, otherServer, sdks, useSdks } from './support/scenario.ts';

describe.skipIf(!canMakeLan || otherServer)('on another machine', () => {
  let lan: Lan;
  let server: Awaited<ReturnType<typeof startOn>>;
  useSdks();
  beforeAll(async () => {
    lan = await makeLan();
    server = await startOn(lan, await newFolder(), ['--host', '0.0.0.0', '-n', 'team', '--writable']);
  });
  afterAll(async () => {
    const logged = await server.stop();
    lan.close();
    await removeFolder(server.dataDir);
    expect(logged).toBe('');
  });

  test.concurrent.for(sdks)('$name publishes, reads, listens and registers with an account', async (sdk, context) => {
    const [{ username, password }] = server.printed.sharing.accounts;
    const onGuest: typeof sdk = { ...sdk, command: (launch) => [...lan.guest.enter, ...sdk.command(launch)] };
    const client = await clientFor(context, onGuest, {
      address: `${hostIp}:8848`,
      namespace: 'team',
      username,
      password,
    });
    const name = newConfigName();
    context.expect(await client.publish(name, 'a=1')).toBe(true);
    context.expect(await client.get(name)).toBe('a=1');
    await client.listen(name);
    await server.publish('team', name.dataId, 'a=2');
    await client.untilReceived(name, 'a=2');

    const service = { service: name.dataId, group: name.group };
    await client.register(service, { ip: guestIp, port: 8080 });
    await eventually(async () => context.expect(await client.instances(service)).toMatchObject([{ ip: guestIp }]));
  });
});
