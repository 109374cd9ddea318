/** Every way into the server, in the same few words. All act as one app, which a gray rule may pick. */
import { once } from 'node:events';
import { createConsoleClient } from '../../server/console/client.ts';
import type { Server } from '../../server/index.ts';
import { Label } from '../../server/model/label-rule.ts';
import { decodeChanged, encodeListening } from '../../server/wire/nacos-listening.ts';
import { transports } from '../protocols/transports.ts';
import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { polarisOverGrpc, polarisOverHttp, type PolarisCaller } from '../support/polaris.ts';
import { keyNamed, md5 } from '../support/server.ts';

const group = 'DEFAULT_GROUP';
export const md5Of = (content: string | undefined) => (content === undefined ? '' : md5(content));

export interface Door {
  read(dataId: string): Promise<string | undefined>;
  publish(dataId: string, content: string, casMd5?: string): Promise<unknown>;
  remove?(dataId: string): Promise<unknown>;
  /** Resolves once `held` may be out of date, with the dataIds to read again. */
  awaitChange?(held: Map<string, string | undefined>, signal: AbortSignal): Promise<string[]>;
}

const contextsOf = (held: Map<string, string | undefined>) =>
  [...held].map(([dataId, content]) => ({ dataId, group, tenant: '', md5: md5Of(content) }));

export const pollBody = (held: Map<string, string | undefined>) => ({
  'Listening-Configs': encodeListening(contextsOf(held)),
});

async function nacos(protocol: 'http' | 'grpc', server: Server, app: string): Promise<Door> {
  const transport = await transports[protocol](server, { app });
  return {
    read: async (dataId) => (await transport.get({ dataId }))?.content,
    publish: (dataId, content, casMd5) => transport.publish({ dataId }, content, { casMd5 }),
    remove: (dataId) => transport.remove({ dataId }),
  };
}

async function nacosOverHttp(server: Server, app: string): Promise<Door> {
  const headers = { 'Client-AppName': app, 'Long-Pulling-Timeout': '600000' };
  return {
    ...(await nacos('http', server, app)),
    async awaitChange(held, signal) {
      const reply = await nacosHttp(server)('POST', '/v1/cs/configs/listener', {
        form: pollBody(held),
        headers,
        signal,
      });
      return decodeChanged(reply.text).map(({ dataId }) => dataId);
    },
  };
}

async function nacosOverGrpc(server: Server, app: string): Promise<Door> {
  const { call, stream, pushes } = await grpcConnection(server, { labels: { AppName: app } });
  return {
    ...(await nacos('grpc', server, app)),
    async awaitChange(held, signal) {
      const { body } = await call('ConfigBatchListenRequest', { configListenContexts: contextsOf(held) });
      if (body.changedConfigs.length === 0 && pushes.length === 0) await once(stream, 'data', { signal });
      const changed = [...body.changedConfigs, ...pushes.splice(0).map((push) => push.body)];
      return changed.flatMap(({ dataId }) => dataId ?? []);
    },
  };
}

/** The JSON APIs of Nacos 2 and 3, which have no way to listen. */
function nacosApi(server: Server, app: string, readPath: string, writePath: string, groupField: string): Door {
  const call = async (method: string, path: string, dataId: string, content?: string, casMd5?: string) => {
    const fields = { dataId, [groupField]: group };
    const headers = { 'Client-AppName': app, ...(casMd5 && { casMd5 }) };
    const input = content === undefined ? { query: fields } : { form: { ...fields, content } };
    const { json, text } = await nacosHttp(server)(method, path, { ...input, headers });
    if (json?.code !== 0 && json?.code !== 20004) throw new Error(text);
    return json.code === 0 ? json.data : undefined;
  };
  return {
    read: (dataId) => call('GET', readPath, dataId).then((data) => data?.content ?? data),
    publish: (dataId, content, casMd5) => call('POST', writePath, dataId, content, casMd5),
    remove: (dataId) => call('DELETE', writePath, dataId),
  };
}

function polaris({ call }: PolarisCaller, app: string): Door {
  const fileOf = (fileName: string) => ({ namespace: 'default', group, fileName });
  const tags = [{ key: Label.app, value: app }];
  const versions = new Map<string, number>();
  return {
    async read(dataId) {
      const { code, info, configFile } = await call('GetConfigFile', { ...fileOf(dataId), tags });
      if (code !== 200000 && code !== 400202) throw new Error(info);
      return code === 200000 ? configFile.content : undefined;
    },
    async publish(dataId, content, md5) {
      const { code, info } = await call('UpsertAndPublishConfigFile', { ...fileOf(dataId), content, md5 });
      if (code !== 200000) throw new Error(`${code} ${info}`);
    },
    async awaitChange(held, signal) {
      // Without a version for what it holds from before, it has to read again.
      const unknown = [...held.keys()].filter((dataId) => !versions.has(dataId));
      for (const dataId of unknown) versions.set(dataId, 1);
      if (unknown.length > 0) return unknown;
      const watchFiles = [...versions].map(([dataId, version]) => ({ ...fileOf(dataId), version }));
      const { configFile } = await call('WatchConfigFiles', { watchFiles }, signal);
      if (!configFile) return [];
      versions.set(configFile.fileName, Number(configFile.version));
      return [configFile.fileName];
    },
  };
}

async function consoleApi({ consoleUrl, consoleToken }: Server): Promise<Door> {
  const { configs } = createConsoleClient(consoleUrl, consoleToken);
  return {
    read: async (dataId) => (await configs.get.query(keyNamed(dataId)))?.content,
    publish: (dataId, content, expectedMd5) => configs.publish.mutate({ ...keyNamed(dataId), content, expectedMd5 }),
    remove: (dataId) => configs.remove.mutate(keyNamed(dataId)),
  };
}

export const doors: Record<string, (server: Server, app: string) => Promise<Door>> = {
  'nacos-http': nacosOverHttp,
  'nacos-grpc': nacosOverGrpc,
  'nacos-v2': async (server, app) => nacosApi(server, app, '/v2/cs/config', '/v2/cs/config', 'group'),
  'nacos-v3': async (server, app) => nacosApi(server, app, '/v3/client/cs/config', '/v3/admin/cs/config', 'groupName'),
  'polaris-http': async (server, app) => polaris(polarisOverHttp(server), app),
  'polaris-grpc': async (server, app) => polaris(polarisOverGrpc(server), app),
  console: consoleApi,
};
