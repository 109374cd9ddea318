import type { Type } from 'protobufjs';
import type { RatePoint } from '../../core/faults/rate-limits.ts';
import type { Exchange } from '../../core/trace/exchange.ts';
import { keyId } from '../../model/config-key.ts';
import type { Listen } from '../listens.ts';
import type { PolarisCall } from './call.ts';
import { messageType } from './codec.ts';
import type { Clues } from './identify.ts';
import { keyToRead } from './keys.ts';
import { discover, getFile, listFiles } from './reads.ts';
import type { Answer, DiscoverRequest, FileInfo, ListRequest, WatchRequest } from './schema.ts';
import { listensOf, watchFiles } from './watch.ts';
import { createFile, publishFile, updateFile, upsertFile } from './writes.ts';

/** One call of the config service, over gRPC and HTTP alike. */
export interface Method {
  readonly grpcName: string;
  readonly httpName?: string;
  readonly request: Type;
  readonly response: Type;
  readonly kind: Exchange['kind'];
  readonly point: RatePoint;
  clues?(request: object): Clues;
  listens?(call: PolarisCall, request: object): Listen[];
  handle(call: PolarisCall, request: object): Answer | Promise<Answer>;
}

const response = messageType('FileResponse');

function fetchClues(file: FileInfo): Clues {
  const labels = Object.fromEntries((file.tags ?? []).map(({ key = '', value = '' }) => [key, value]));
  return { labels, fetched: keyId(keyToRead(file)) };
}

function write(grpcName: string, request: string, kind: Method['kind'], handle: Method['handle']): Method {
  return { grpcName, request: messageType(request), response, kind, point: 'ConfigPublish', handle };
}

export const getMethod: Method = {
  grpcName: 'GetConfigFile',
  request: messageType('FileInfo'),
  response,
  kind: 'read',
  point: 'ConfigQuery',
  clues: fetchClues,
  handle: getFile,
};

export const discoverMethod: Method = {
  grpcName: 'Discover',
  httpName: 'ConfigDiscover',
  request: messageType('DiscoverRequest'),
  response: messageType('DiscoverResponse'),
  kind: 'read',
  point: 'ConfigQuery',
  clues: ({ type, configFile = {} }: DiscoverRequest) => (type === 'CONFIG_FILE' ? fetchClues(configFile) : {}),
  handle: discover,
};

export const methods: readonly Method[] = [
  getMethod,
  discoverMethod,
  {
    grpcName: 'WatchConfigFiles',
    httpName: 'WatchConfigFile',
    request: messageType('WatchRequest'),
    response,
    kind: 'listen',
    point: 'ConfigListen',
    clues: ({ clientIp, watchFiles = [] }: WatchRequest) => ({
      ip: clientIp,
      watched: watchFiles.map((file) => keyId(keyToRead(file))),
    }),
    listens: listensOf,
    handle: watchFiles,
  },
  {
    grpcName: 'GetConfigFileMetadataList',
    request: messageType('ListRequest'),
    response: messageType('ListResponse'),
    kind: 'other',
    point: 'ConfigQuery',
    clues: ({ clientLabels }: ListRequest) => ({ labels: clientLabels }),
    handle: listFiles,
  },
  write('CreateConfigFile', 'DraftRequest', 'other', createFile),
  write('UpdateConfigFile', 'DraftRequest', 'other', updateFile),
  write('PublishConfigFile', 'ReleaseRequest', 'publish', publishFile),
  write('UpsertAndPublishConfigFile', 'UpsertRequest', 'publish', upsertFile),
];
