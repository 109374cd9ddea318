import { describe, expect, test } from 'vitest';
import { confdesk, contentsOf, expectOneSentence, tempFolder } from '../cli/support.ts';
import { canMakeLan, hostIp } from '../support/lan.ts';
import { confdeskOn, fromGuest, serveOn, testLan } from './support.ts';

const serverAddr = `${hostIp}:8848`;

test('accounts are added, listed and removed without a running server', async () => {
  const folder = ['--data-dir', await tempFolder()];
  const run = (...args: string[]) => confdesk(['account', ...args, ...folder]).ended;
  expect((await run('add', 'ana', '-n', 'dev', '-n', 'test', '--writable')).stdout).toMatch(/Password: \w{33}\n/);
  expect((await run('list')).stdout).toMatch(/^ana +read-write in dev, test\n$/);
  expect(await run('remove', 'ana')).toMatchObject({ code: 0 });
  expect(await run('remove', 'ana')).toMatchObject({ code: 1, stderr: expect.stringContaining('no account ana') });
});

describe.skipIf(!canMakeLan)('serve --host', () => {
  test('prints a first account once, whose token outlives a restart and is not on disk', async () => {
    const lan = await testLan();
    const first = await serveOn(lan, ['--host', '0.0.0.0']);
    expect(first.printed).toMatchObject({
      address: '127.0.0.1:8848',
      sharing: {
        addresses: [{ serverAddr }],
        accounts: [{ username: 'guest', namespaces: ['public'], writable: false }],
      },
    });
    const [account] = first.printed.sharing.accounts;
    const guest = await fromGuest(lan);
    const accessToken = await guest.tokenOf(account);
    await first.publish('', 'app', 'a=1');
    await first.stop();
    const stored = Object.values<string>(await contentsOf(first.dataDir))
      .map((file) => atob(file))
      .join('');
    expect([stored.includes('guest'), stored.includes(account.password), stored.includes(accessToken)]).toEqual([
      true,
      false,
      false,
    ]);

    const second = await serveOn(lan, ['--host', hostIp], { dataDir: first.dataDir });
    expect(second.printed.sharing.accounts).toEqual([{ username: 'guest', namespaces: ['public'], writable: false }]);
    const query = { dataId: 'app', group: 'DEFAULT_GROUP', accessToken };
    expect((await guest.http('GET', '/v1/cs/configs', { query })).text).toBe('a=1');
  });

  test("takes an account from flags and the environment, with which a teammate's commands work", async () => {
    const lan = await testLan();
    const password = 'correct horse & battery';
    const flags = ['--host', '0.0.0.0', '--account', 'ci', '-n', 'team', '--writable'];
    const server = await serveOn(lan, flags, { env: { CONFDESK_PASSWORD: password } });
    expect(JSON.stringify(server.printed)).not.toContain(password);
    await server.publish('team', 'app', 'a=1');
    await server.publish('private', 'keys', 'b=2');

    const folder = ['--data-dir', await tempFolder()];
    const run = (...args: string[]) =>
      confdeskOn(lan.guest, [...args, ...folder], { NACOS_USERNAME: 'ci', NACOS_PASSWORD: password });
    const pulled = await run('pull', serverAddr, '--json');
    expect(pulled).toMatchObject({ code: 0, stdout: expect.stringContaining('"app"') });
    expect(pulled.stdout).not.toMatch(/keys|private/);
    expect((await run('get', 'app', '-n', 'team', '--server', serverAddr)).stdout).toBe('a=1');
    expectOneSentence(await run('get', 'keys', '-n', 'private', '--server', serverAddr), 'may not use the namespace');
  });

  test.each([
    [['--host', '203.0.113.1'], {}, 'has no address'],
    [['--host', '0.0.0.0'], { CONFDESK_PASSWORD: 'short' }, 'at least 16'],
    [['--writable'], {}, 'Add --host'],
  ])('refuses %j %j in one sentence', async (args, env, words) => {
    expectOneSentence(await confdeskOn((await testLan()).host, ['serve', '--in-memory', ...args], env), words);
  });
});
