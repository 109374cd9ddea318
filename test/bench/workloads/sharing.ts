/** On a network of its own, as the sharing tests are. Connections pass a relay, so the figures are CPU time. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConsoleClient } from '../../../server/console/client.ts';
import { readRunningServer } from '../../../server/data-folder.ts';
import { grpcOffset } from '../../compat/support/ports.ts';
import type { Lan } from '../../support/lan.ts';
import { cpuPerStep } from '../cpu-per-step.ts';
import { expectContent, group } from '../load/configs.ts';
import { GrpcClient } from '../load/grpc-client.ts';
import { HttpClient } from '../load/http-client.ts';
import { cliPath } from '../targets.ts';
import type { Metric, Workload } from '../workload.ts';

const accountCounts = [100, 1000];
const connections = 12;

async function measureOn({ host, guest }: Lan, hostIp: string, dataDir: string, pid: number) {
  const consoleUrl = `http://127.0.0.1:${await host.relay('127.0.0.1', 10848)}`;
  const { sharing } = createConsoleClient(consoleUrl, (await readRunningServer(dataDir))!.consoleToken);
  await sharing.start.mutate({});
  const [localPort, sharedPort] = [await host.relay('127.0.0.1', 8848), await guest.relay(hostIp, 8848)];
  const sharedGrpcPort = await guest.relay(hostIp, 8848 + grpcOffset);
  const many = <Client>(make: () => Client) => Array.from({ length: connections }, make);
  const [locals, guests] = [many(() => new HttpClient(localPort)), many(() => new HttpClient(sharedPort))];
  const content = await locals[0]!.publish('shared');
  const key = { dataId: 'shared', group, tenant: '' };
  const cpu = <Client>(clients: Client[], step: (client: Client) => Promise<unknown>) =>
    cpuPerStep(
      pid,
      1,
      clients.map((client) => () => step(client)),
    );

  const accounts: { username: string; password: string }[] = [];
  const tokens: string[] = [];
  let turn = 0;
  const next = () => turn++ % accounts.length;
  const get = (client: HttpClient, method: string, path: string, query: Record<string, string>) =>
    client.send(`${method} /nacos/v1${path}?${new URLSearchParams(query)} HTTP/1.1\r\nHost: ${hostIp}\r\n\r\n`);
  const read = async (client: HttpClient, credentials: object) =>
    expectContent('shared', (await get(client, 'GET', '/cs/configs', { ...key, ...credentials })).body, content);
  const login = async (client: HttpClient, index: number) => {
    const { status, body } = await get(client, 'POST', '/auth/users/login', accounts[index]!);
    if (status !== 200) throw new Error(`A login was answered ${status}: ${body}`);
    tokens[index] = JSON.parse(body).accessToken;
  };

  const figures = [];
  for (const count of accountCounts) {
    while (accounts.length < count) {
      const account = { username: `user-${accounts.length}`, namespaces: ['public'], writable: false };
      const { username, password } = await sharing.addAccount.mutate(account);
      await login(guests[0]!, accounts.push({ username, password }) - 1);
    }
    const overGrpc = await Promise.all(many(() => new GrpcClient(sharedGrpcPort - grpcOffset).register()));
    figures.push(
      await cpu(locals, (client) => client.read('shared', content)),
      await cpu(guests, (client) => login(client, next())),
      await cpu(guests, (client) => read(client, { accessToken: tokens[guests.indexOf(client)] })),
      await cpu(guests, (client) => read(client, accounts.at(-1 - guests.indexOf(client))!)),
      await cpu(overGrpc, async (client) => {
        const reply = await client.call('ConfigQueryRequest', key, { accessToken: tokens.at(-1) });
        expectContent('shared', reply.content, content);
      }),
    );
    for (const client of overGrpc) client.close();
  }
  return figures;
}

export default {
  order: 205,
  confdeskOnly: true,
  metrics: accountCounts.flatMap((count) =>
    [
      'local HTTP read, for comparison',
      'HTTP login',
      'HTTP read with a token',
      'HTTP read with a password',
      'gRPC read with a token',
    ].map((what): Metric => {
      const label = `Sharing with ${count.toLocaleString('en-US')} accounts: server CPU per ${what}`;
      return { label, unit: 'µs', better: 'lower' };
    }),
  ),
  async measure() {
    const { canMakeLan, hostIp, makeLan } = await import('../../support/lan.ts');
    if (!canMakeLan) return [];
    const [lan, dataDir] = [await makeLan(), await mkdtemp(join(tmpdir(), 'confdesk-bench-'))];
    const [program, ...args] = [...lan.host.enter, process.execPath, cliPath, 'serve', '--data-dir', dataDir];
    const server = spawn(program!, args, { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
    const stop = () => server.kill('SIGKILL');
    process.on('exit', stop);
    try {
      await once(server.stdout, 'data');
      return await measureOn(lan, hostIp, dataDir, server.pid!);
    } finally {
      stop();
      lan.close();
      await rm(dataDir, { recursive: true, force: true, maxRetries: 10 });
    }
  },
} satisfies Workload;
