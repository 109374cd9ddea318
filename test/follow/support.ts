import { expect, onTestFinished } from 'vitest';
import { createConsoleClient } from '../../server/console/client.ts';
import { startServer, type ServerOptions } from '../../server/index.ts';
import { consoleServer } from '../console/test-server.ts';
import { nacosHttp } from '../support/http.ts';
import { eventually, temporaryFolder } from '../support/server.ts';
import { startRelay } from './relay.ts';

/** A server that may log the loss of its team's server, and nothing else. */
export async function deskServer(options: ServerOptions = {}) {
  const logged: string[] = [];
  const server = await startServer({ sdkHome: await temporaryFolder(), log: (line) => logged.push(line), ...options });
  onTestFinished(async () => {
    await server.close();
    expect(logged.filter((line) => !/cannot be reached|needs a login|cannot be followed/.test(line))).toEqual([]);
  });
  const api = createConsoleClient(server.consoleUrl, server.consoleToken);
  const http = nacosHttp(server);
  const read = (dataId: string, tenant = '') =>
    http('GET', '/v1/cs/configs', { query: { dataId, group: 'DEFAULT_GROUP', tenant } });
  return {
    server,
    logged,
    api,
    http,
    read,
    /** The text, or the status if it is not 200. */
    value: (dataId: string, tenant?: string) =>
      read(dataId, tenant).then(({ status, text }) => (status === 200 ? text : status)),
    reaches: (state: string) => eventually(async () => expect((await api.follow.status.query())?.state).toBe(state)),
  };
}

export async function teamServer(link?: Parameters<typeof startRelay>[1]) {
  const team = await consoleServer();
  const relay = await startRelay(team.server, link);
  onTestFinished(relay.close);
  return { ...team, relay };
}

/** A team's server, and a desk that follows it through a relay. */
export async function following(options: ServerOptions = {}, link?: Parameters<typeof startRelay>[1]) {
  const team = await teamServer(link);
  const desk = await deskServer({ follow: team.relay.address, ...options });
  await desk.reaches('live');
  return { team, desk, relay: team.relay };
}
