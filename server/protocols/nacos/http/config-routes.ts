import { apiIdOf } from '../../../model/config.ts';
/** Read, publish and delete, in the three versions of the API. */
import type { Served } from '../../../core/configs/reads.ts';
import { betaName, tagOfGray } from '../../../model/gray-target.ts';
import { uncountedBytes } from '../../../net/memory-budget.ts';
import { ReplyCache } from '../../../net/reply-cache.ts';
import { header, jsonText, plainText, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { authorOf, publish, remove, tagParam } from '../config-writes.ts';
import { keyParams, v1Fields, v2Fields, v3Fields, type KeyFields } from '../keys.ts';
import { bareTrue, failedResult, noCacheHeaders, rest, result, ResultCode } from './envelopes.ts';

export const configPaths = { v1: '/v1/cs/configs', v2: '/v2/cs/config', v3: '/v3/admin/cs/config' } as const;
export const missingConfigMessage = 'config data not exist';

const reading = { method: 'GET', kind: 'read', point: 'ConfigQuery', shared: 'read' } as const;
const deleting = { method: 'DELETE', kind: 'remove', point: 'ConfigRemove', shared: 'write' } as const;

export const configRoutes: Route[] = [
  { ...reading, path: configPaths.v1, handle: readV1 },
  { ...reading, path: configPaths.v2, handle: readV2 },
  { ...reading, path: '/v3/client/cs/config', handle: readV3 },
  ...writeRoutes(configPaths.v1, v1Fields, bareTrue),
  ...writeRoutes(configPaths.v2, v2Fields, result(true)),
  ...writeRoutes(configPaths.v3, v3Fields, result(true)),
  { ...deleting, path: configPaths.v1, when: ['delType', 'ids'], handle: (call) => removeByIds(call, rest(true)) },
  { ...deleting, path: `${configPaths.v3}/batch`, handle: (call) => removeByIds(call, result(true)) },
  {
    ...deleting,
    path: configPaths.v1,
    when: ['beta', 'true'],
    handle: (call) => stopBeta(call, v1Fields, rest(true, 'stop beta ok')),
  },
  { ...deleting, path: `${configPaths.v3}/beta`, handle: (call) => stopBeta(call, v3Fields, result(true)) },
];

function read({ core, client, params, grant, exchange }: ClientCall, fields: KeyFields): Served | undefined {
  return core.reads.serve(client, keyParams({ params, grant }, fields), exchange, tagParam(params));
}

const largeBodies = new ReplyCache<Served['release'], Buffer>();

function readV1(call: ClientCall): Reply {
  const served = read(call, v1Fields);
  if (!served) return { status: 404, contentType: plainText, body: `${missingConfigMessage}\n` };
  const { release, content } = served;
  const body = release.size > uncountedBytes ? largeBodies.of(release, () => Buffer.from(content)) : content;
  return { status: 200, contentType: plainText, body, headers: configHeaders(served) };
}

function readV2(call: ClientCall): Reply {
  const served = read(call, v2Fields);
  if (!served) return failedResult(404, ResultCode.notFound, missingConfigMessage);
  return { status: 200, contentType: jsonText, body: result(served.content).body, headers: configHeaders(served) };
}

function readV3(call: ClientCall): Reply {
  const served = read(call, v3Fields);
  if (!served) return failedResult(200, ResultCode.notFound, missingConfigMessage);
  const { config, release, gray, content } = served;
  return result({
    resultCode: 200,
    errorCode: 0,
    message: null,
    requestId: null,
    success: true,
    content,
    md5: release.md5,
    contentType: config.details.type,
    encryptedDataKey: release.encryptedDataKey,
    lastModified: release.publishedAt,
    beta: gray === betaName,
    tag: tagOfGray(gray) ?? null,
  });
}

function configHeaders({ config, release, gray }: Served): string[] {
  const headers = [
    'Content-MD5',
    release.md5,
    'Config-Type',
    config.details.type,
    'Encrypted-Data-Key',
    release.encryptedDataKey,
    'Last-Modified',
    new Date(release.publishedAt).toUTCString(),
    ...noCacheHeaders,
  ];
  const tag = tagOfGray(gray);
  if (gray === betaName) headers.push('isBeta', 'true');
  if (tag !== undefined) headers.push('tag', encodeURIComponent(tag));
  return headers;
}

function writeRoutes(path: string, fields: KeyFields, done: Reply): Route[] {
  return [
    {
      method: 'POST',
      path,
      kind: 'publish',
      point: 'ConfigPublish',
      shared: 'write',
      async handle(call) {
        const { params } = call;
        await publish(call, {
          key: keyParams(call, fields),
          content: params.required('content'),
          // Nacos takes these two from headers only. Ignoring the parameter would publish to everyone, unchecked.
          casMd5: header(call, 'casmd5') ?? params.optional('casMd5'),
          betaIps: header(call, 'betaips') ?? params.optional('betaIps'),
          extras: params,
        });
        return done;
      },
    },
    {
      ...deleting,
      path,
      handle: (call) => remove(call, keyParams(call, fields), call.params.optional('tag')).then(() => done),
    },
  ];
}

async function stopBeta(
  { core, client, params, grant, exchange }: ClientCall,
  fields: KeyFields,
  done: Reply,
): Promise<Reply> {
  const key = (exchange.key = keyParams({ params, grant }, fields));
  exchange.gray = betaName;
  await core.configs.edit(authorOf(client, grant.username), (editor) => editor.stopGray(key, betaName));
  return done;
}

async function removeByIds({ core, client, params, grant }: ClientCall, done: Reply): Promise<Reply> {
  params.required('ids');
  const ids = new Set(params.list('ids').map(Number));
  await core.configs.edit(authorOf(client, grant.username), (editor) => {
    for (const config of core.configs.all())
      if (ids.has(apiIdOf(config)) && grant.covers(config.namespace)) editor.remove(config);
  });
  return done;
}
