import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ConfigClient } from '../../server/client/config-client.ts';
import { createConsoleClient } from '../../server/console/client.ts';
import { pauseMs as storePauseMs } from '../../server/storage/embedded/upkeep.ts';
import { polarisOffsets } from '../../server/protocols/polaris/index.ts';
import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { polarisOverGrpc, polarisOverHttp, type PolarisCaller } from '../support/polaris.ts';
import { eventually, temporaryFolder, testServer } from '../support/server.ts';
import type { Usage } from './measured-server.ts';
import { randomFrom, seed, serverProcess, setting } from './support.ts';

const seconds = setting('SOAK_SECONDS', 4);
const lanes = 8;
/** Each lane rests this long between two visitors. */
const pauseMs = setting('SOAK_PAUSE_MS', 0);
const samples = 20;
/** For this many of them, the server follows a team's. */
const samplesWhileFollowing = 8;
/** Until then the trace, the history and the database's pages are still growing to their limits. */
const secondsToLevelOff = 600;
const group = 'G';

test('client churn leaves no timer, socket or watcher behind', { timeout: (seconds + 120) * 1000 }, async () => {
  const server = await serverProcess({ dataDir: await temporaryFolder(), polarisPort: 0 });
  const call = nacosHttp(server);
  const random = randomFrom(seed);
  const team = await testServer();
  const api = createConsoleClient(`http://127.0.0.1:${server.consolePort}`, server.consoleToken);
  let visits = 0;

  /** An app that has never been seen starts, misses one config, is pushed another, and quits while listening. */
  async function listener(protocol: 'http' | 'grpc', dataId: string, visit: number) {
    const client = new ConfigClient({ serverAddr: `127.0.0.1:${server.port}`, protocol, appName: `app-${visit}` });
    const content = `${visit} `.padEnd(60_000, 'x');
    let heard: string | null = null;
    client.addListener({ dataId, group }, (text) => void (heard = text));
    await client.read({ dataId: `missing-${visit}`, group });
    await client.publish({ dataId, group }, content);
    await eventually(() => expect(heard === content).toBe(true));
    if (visit % 5 === 0) await client.remove({ dataId, group });
    await client.close();
  }

  /** An app that has never been seen hears of the team's publish, and quits while listening. */
  async function teammate(visit: number) {
    const [protocol, name] = [visit % 2 ? 'http' : 'grpc', { dataId: `team-${visit % 50}`, group }] as const;
    const client = new ConfigClient({ serverAddr: `127.0.0.1:${server.port}`, protocol, appName: `mate-${visit}` });
    const content = `${visit} `.padEnd(60_000, 'x');
    let heard: string | null = null;
    client.addListener(name, (text) => void (heard = text));
    await nacosHttp(team)('POST', '/v1/cs/configs', { form: { ...name, content } });
    await eventually(() => expect(heard === content).toBe(true));
    await client.close();
  }

  /** As a new Go process: it has labels of its own, is told of one change, and quits while it watches again. */
  async function polarisApp({ call, close }: PolarisCaller, fileName: string, visit: number) {
    const file = { namespace: 'default', group, fileName };
    const fetch = (name = fileName) =>
      call('GetConfigFile', { ...file, fileName: name, tags: [{ key: 'CLIENT_ID', value: `go-${visit}` }] });
    const hangUp = new AbortController();
    const watch = ({ configFile: { version } }) =>
      call('WatchConfigFiles', { watchFiles: [{ ...file, version: Number(version) }] }, hangUp.signal);
    const content = `${visit} `.padEnd(60_000, 'x');

    await fetch(`missing-${visit}`);
    const change = watch(await fetch());
    await call('UpsertAndPublishConfigFile', { ...file, content });
    expect((await change).configFile.fileName).toBe(fileName);
    const fetched = await fetch();
    expect(fetched.configFile.content === content).toBe(true);
    const abandoned = watch(fetched).catch(() => undefined);
    await call('Discover', { type: 'CONFIG_FILE_Names', configFile: file });
    hangUp.abort();
    close();
    await abandoned;
  }

  /** It registers and subscribes, and goes without saying so or acknowledging anything. */
  async function service(name: string, visit: number) {
    const connection = await grpcConnection(server, { labels: { module: 'naming' } });
    connection.acknowledging = false;
    const key = { namespace: 'public', groupName: group, serviceName: name };
    const instance = { ip: '127.0.0.1', port: 1 + (visit % 60_000) };
    await connection.call('SubscribeServiceRequest', { ...key, subscribe: true, clusters: '' });
    const { body } = await connection.call('InstanceRequest', { ...key, type: 'registerInstance', instance });
    expect(body.success).toBe(true);
    connection.close();
  }

  async function brokenOff(port: number) {
    const socket = connect(port, '127.0.0.1').on('error', () => undefined);
    await once(socket, 'connect');
    socket.write(`POST /nacos/v1/cs/configs HTTP/1.1\r\nContent-Length: 99999\r\n\r\n${'x'.repeat(50_000)}`);
    await call('GET', '/v1/no/such/path');
    socket.resetAndDestroy();
  }

  const ports = [server.port, server.grpcPort, server.polarisPort!, server.polarisPort! + polarisOffsets.config];
  const visitors = [
    (name: string, visit: number) => listener('http', name, visit),
    (name: string, visit: number) => listener('grpc', name, visit),
    (name: string, visit: number) => polarisApp(polarisOverHttp(server), name, visit),
    (name: string, visit: number) => polarisApp(polarisOverGrpc(server), name, visit),
    service,
    () => brokenOff(random.pick(ports)),
  ];
  // The store's timer for a pause in writes must have run, or it would count as one that is always there.
  const idle = (await server.usage({ afterMs: 2 * storePauseMs })).open;
  const history: Usage[] = [];
  await api.remotes.add.mutate({ name: 'team', address: `127.0.0.1:${team.port}` });
  await api.follow.start.mutate({ remote: 'team', namespaces: [], keep: [] });
  await Promise.all([
    (async () => {
      do await teammate(++visits).then(() => sleep(pauseMs));
      while (history.length < samplesWhileFollowing);
      await api.follow.stop.mutate({ remote: 'team', forgetRecordings: true });
    })(),
    ...Array.from({ length: lanes }, async (_, lane) => {
      while (history.length < samples) {
        await random.pick(visitors)(`lane-${lane}`, ++visits);
        await sleep(pauseMs);
      }
    }),
    (async () => {
      while (history.length < samples) history.push(await sleep((seconds * 1000) / samples).then(() => server.usage()));
    })(),
  ]);

  expect(visits).toBeGreaterThan(lanes);
  await expect.poll(async () => (await server.usage()).open, { interval: 250 }).toEqual(idle);
  if (seconds < secondsToLevelOff) return;

  console.table(history.map(({ open, ...memory }) => ({ ...memory, ...open })));
  console.log(`${visits} visitors; left open:`, idle);
  // The least of each quarter, because a checkpoint or a burst raises single samples.
  const least = (field: 'heapMb' | 'externalMb' | 'residentMb', quarter: number) =>
    Math.min(...history.slice((quarter * samples) / 4, ((quarter + 1) * samples) / 4).map((usage) => usage[field]));
  expect(least('heapMb', 3) - least('heapMb', 1)).toBeLessThan(2);
  expect(least('externalMb', 3) - least('externalMb', 1)).toBeLessThan(10);
  expect(least('residentMb', 3) - least('residentMb', 1)).toBeLessThan(30);
});
