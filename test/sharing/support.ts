import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { createConsoleClient } from '../../server/console/client.ts';
import { readRunningServer } from '../../server/data-folder.ts';
import { cliPath, launch, tempFolder } from '../cli/support.ts';
import { nacosHttp } from '../support/http.ts';
import { hostIp, makeLan, type Lan, type Machine } from '../support/lan.ts';

export async function testLan() {
  const lan = await makeLan();
  onTestFinished(lan.close);
  return lan;
}

export const bridgeIp = '172.17.0.1';
export const containerIp = '172.17.0.2';

/** The two machines are also joined by what looks like Docker's bridge. */
export async function containerLan() {
  const lan = await testLan();
  await lan.connect('docker0', bridgeIp, containerIp);
  return lan;
}

/** Runs a command of Confdesk on one of the two machines, to its end. */
export const confdeskOn = ({ enter }: Machine, args: string[], env = {}) =>
  launch(enter[0]!, [...enter.slice(1), process.execPath, cliPath, ...args], { env: { ...process.env, ...env } }).ended;

/** `confdesk serve` on the host machine, on its default ports. The caller stops it, and learns what it logged. */
export async function startOn({ host }: Lan, dataDir: string, args: string[] = [], env = {}) {
  const [program, ...enter] = host.enter;
  const command = [...enter, process.execPath, cliPath, 'serve', '--json', '--data-dir', dataDir, ...args];
  const child = spawn(program!, command, { env: { ...process.env, HOME: dataDir, ...env } });
  const logged = child.stderr.toArray().then((chunks) => chunks.join(''));
  const [line] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    logged.then((text) => Promise.reject(new Error(text))),
  ]);
  const consoleUrl = `http://127.0.0.1:${await host.relay('127.0.0.1', 10848)}`;
  const local = { port: await host.relay('127.0.0.1', 8848), grpcPort: await host.relay('127.0.0.1', 9848) };
  const localHttp = nacosHttp(local);
  return {
    printed: JSON.parse(line),
    dataDir,
    consoleUrl,
    api: createConsoleClient(consoleUrl, (await readRunningServer(dataDir))!.consoleToken),
    local,
    localHttp,
    publish: (tenant: string, dataId: string, content: string) =>
      localHttp('POST', '/v1/cs/configs', { form: { tenant, dataId, group: 'DEFAULT_GROUP', content } }),
    stop: () => (child.kill(), logged),
  };
}

/** For one test, which fails if the server logs anything. */
export async function serveOn(lan: Lan, args: string[] = [], options: { dataDir?: string; env?: object } = {}) {
  const server = await startOn(lan, options.dataDir ?? (await tempFolder()), args, options.env);
  onTestFinished(async () => expect(await server.stop()).toBe(''));
  return server;
}

/** The Nacos ports as the guest reaches them, from a further address of its own if one is given. */
export async function fromGuest({ guest }: Lan, address?: string) {
  if (address) await guest.ip(`address add ${address}/24 dev lan`);
  const ports = { port: await guest.relay(hostIp, 8848, address), grpcPort: await guest.relay(hostIp, 9848, address) };
  const http = nacosHttp(ports);
  const login = ({ username, password }: { username: string; password: string }) =>
    http('POST', '/v1/auth/users/login', { query: { username }, form: { password } });
  return {
    ...ports,
    http,
    login,
    tokenOf: async (account: any): Promise<string> => (await login(account)).json.accessToken,
  };
}

/** A server that shares, with a config in `team` and one in `private`, and two accounts for `team`. */
export async function sharedServer() {
  const lan = await testLan();
  const server = await serveOn(lan);
  const { sharing } = server.api;
  await server.publish('team', 'app', 'for the team');
  await server.publish('private', 'app', 'top secret');
  const reader = await sharing.addAccount.mutate({ username: 'reader', namespaces: ['team'], writable: false });
  const writer = await sharing.addAccount.mutate({ username: 'writer', namespaces: ['team'], writable: true });
  await sharing.start.mutate({});
  return { ...server, lan, reader, writer, guest: await fromGuest(lan) };
}
