import { onTestFinished } from 'vitest';
import type { Server } from '../../server/index.ts';
import { encodeListening } from '../../server/wire/nacos-listening.ts';
import { grpcConnection } from './grpc.ts';
import { nacosHttp } from './http.ts';
import { eventually, md5 } from './server.ts';

const group = 'DEFAULT_GROUP';

/** Sends single requests as a Java 1.x app would, so that a test decides which step it leaves out. */
export function httpApp(server: Server, app: string, moreHeaders: Record<string, string> = {}) {
  const headers = { 'client-appname': app, 'client-version': '1.4.8', ...moreHeaders };
  const hangUps: AbortController[] = [];
  const quit = () => hangUps.splice(0).forEach((hangUp) => hangUp.abort());
  onTestFinished(quit);
  return {
    quit,
    read: (dataId: string, query: Record<string, string> = {}) =>
      nacosHttp(server)('GET', '/v1/cs/configs', { query: { dataId, group, ...query }, headers }),
    /** `held` gives the content that it has of each dataId. Resolves once the poll is held or answered. */
    async poll(held: Record<string, string | null>) {
      const keys = Object.entries(held).map(([dataId, text]) => ({
        dataId,
        group,
        tenant: '',
        md5: text ? md5(text) : '',
      }));
      const hangUp = new AbortController();
      hangUps.push(hangUp);
      const before = server.core.trace.totals.listen;
      const answer = nacosHttp(server)('POST', '/v1/cs/configs/listener', {
        form: { 'Listening-Configs': encodeListening(keys) },
        headers: { ...headers, 'long-pulling-timeout': '120000' },
        signal: hangUp.signal,
      }).catch(() => undefined);
      await eventually(() => {
        if (server.core.trace.totals.listen === before) throw new Error('The poll has not arrived.');
      });
      return { answer };
    },
  };
}

/** The same over gRPC. It acknowledges pushes, and does nothing about them. */
export async function grpcApp(server: Server, app: string, labels: Record<string, string> = {}) {
  const connection = await grpcConnection(server, { labels: { AppName: app, ...labels } });
  return {
    connection,
    read: (dataId: string, inGroup = group) => connection.call('ConfigQueryRequest', { dataId, group: inGroup }),
    listen: (dataId: string, text: string | null, inGroup = group) =>
      connection.call('ConfigBatchListenRequest', {
        configListenContexts: [{ dataId, group: inGroup, md5: text ? md5(text) : '' }],
      }),
  };
}

/** Moves on the time by which the doctor judges what has gone on too long. */
export function letTimePass({ core }: Server, ms: number) {
  const { now } = core;
  Object.assign(core, { now: () => now() + ms });
}
