/** Every way into the server, in the same few words. All act as one app, which a gray rule may pick. */
import { once } from 'node:events';
import { createConsoleClient } from '../../server/console/client.ts';
import type { Server } from '../../server/index.ts';
import { decodeBinary, encodeBinary, messageType } from '../../server/protocols/polaris/codec.ts';
import { frameMessage } from '../../server/wire/grpc-frames.ts';
import { decodeChanged, encodeListening } from '../../server/wire/nacos-listening.ts';
import { polarisOffsets } from '../../server/wire/polaris.ts';
import { transports } from '../protocols/transports.ts';
import { grpcConnection } from '../support/grpc.ts';
import { http, nacosHttp } from '../support/http.ts';
import { keyNamed, md5 } from '../support/server.ts';
import { rawGrpc } from './raw-clients.ts';

export const group = 'DEFAULT_GROUP';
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

function polaris(call: (method: string, type: string, message: object, signal?: AbortSignal) => Promise<any>): Door {
  const fileOf = (fileName: string) => ({ namespace: 'default', group, fileName });
  const versions = new Map<string, number>();
  return {
    async read(dataId) {
      const { code, info, configFile } = await call('GetConfigFile', 'FileInfo', fileOf(dataId));
      if (code !== 200000 && code !== 400202) throw new Error(info);
      return code === 200000 ? configFile.content : undefined;
    },
    async publish(dataId, content, md5) {
      const { code, info } = await call('UpsertAndPublishConfigFile', 'UpsertRequest', {
        ...fileOf(dataId),
        content,
        md5,
      });
      if (code !== 200000) throw new Error(`${code} ${info}`);
    },
    async awaitChange(held, signal) {
      // Without a version for what it holds from before, it has to read again.
      const unknown = [...held.keys()].filter((dataId) => !versions.has(dataId));
      for (const dataId of unknown) versions.set(dataId, 1);
      if (unknown.length > 0) return unknown;
      const watchFiles = [...versions].map(([dataId, version]) => ({ ...fileOf(dataId), version }));
      const { configFile } = await call('WatchConfigFiles', 'WatchRequest', { watchFiles }, signal);
      if (!configFile) return [];
      versions.set(configFile.fileName, Number(configFile.version));
      return [configFile.fileName];
    },
  };
}

async function polarisOverHttp({ polarisPort }: Server): Promise<Door> {
  return polaris(async (method, _type, message: any, signal) => {
    const path = `/v1/${method.replace(/Files$/, 'File')}`;
    const options = method === 'GetConfigFile' ? { query: message } : { body: JSON.stringify(message), signal };
    return (await http(polarisPort!, 'query' in options ? 'GET' : 'POST', path, options)).json;
  });
}

async function polarisOverGrpc({ polarisPort }: Server): Promise<Door> {
  const { open } = await rawGrpc({ grpcPort: polarisPort! + polarisOffsets.config });
  return polaris(async (method, type, message) => {
    const stream = open(`/v1.PolarisConfigGRPC/${method}`).end(frameMessage(encodeBinary(messageType(type), message)));
    const reply = Buffer.concat(await stream.toArray());
    if (reply.length === 0) throw new Error('The call was cut off.');
    return decodeBinary(messageType('FileResponse'), reply.subarray(5));
  });
}

async function consoleApi({ consoleUrl, consoleToken, core }: Server): Promise<Door> {
  const { configs } = createConsoleClient(consoleUrl, consoleToken);
  return {
    async read(dataId) {
      const release = core.configs.get(keyNamed(dataId))?.formal;
      return release && core.configs.text(release);
    },
    publish: (dataId, content, expectedMd5) => configs.publish.mutate({ ...keyNamed(dataId), content, expectedMd5 }),
    remove: (dataId) => configs.remove.mutate(keyNamed(dataId)),
  };
}

export const doors: Record<string, (server: Server, app: string) => Promise<Door>> = {
  'nacos-http': nacosOverHttp,
  'nacos-grpc': nacosOverGrpc,
  'polaris-http': polarisOverHttp,
  'polaris-grpc': polarisOverGrpc,
  console: consoleApi,
};
