import type { Served } from '../../../core/configs/reads.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { betaName, tagOfGray } from '../../../model/gray-target.ts';
import { Label } from '../../../model/label-rule.ts';
import { inEnglish, say } from '../../../model/messages/message.ts';
import { ReplyCache } from '../../../net/reply-cache.ts';
import { maxListenedKeys } from '../../../wire/nacos-listening.ts';
import { shareFields, type SharedFields } from '../../../wire/nacos-payload.ts';
import { reportChanged, traceListens, watchAll } from '../../listens.ts';
import { toListens } from '../config-listens.ts';
import { publish, remove, tagParam } from '../config-writes.ts';
import { echoKey, keyParams, v1Fields } from '../keys.ts';
import { configWatcherOf } from './config-watcher.ts';
import { alsoShared, defineHandler, failed, type Handler } from './handler.ts';

const maxWatchesPerConnection = 100_000;
const emptyQueryFields = { lastModified: 0, beta: false };
const missingConfig = { ...emptyQueryFields, ...failed(300, 'config data not exist') };

const releaseFields = new ReplyCache<Served['release'], SharedFields>();

function encodeRelease({ release: { md5, encryptedDataKey, publishedAt }, gray, content }: Served): SharedFields {
  return shareFields({ content, md5, encryptedDataKey, lastModified: publishedAt, beta: gray === betaName });
}

const query = defineHandler({
  request: 'ConfigQueryRequest',
  response: 'ConfigQueryResponse',
  kind: 'read',
  point: 'ConfigQuery',
  shared: 'read',
  failureFields: emptyQueryFields,
  parse: (body, grant) => ({ key: keyParams({ params: body, grant }, v1Fields), tag: tagParam(body) }),
  handle({ key, tag }, { core, client, exchange }) {
    const served = core.reads.serve(client, key, exchange, tag);
    if (!served) return missingConfig;
    // Go and Python declare `tag` as a boolean, and drop the whole response if it is a string.
    const namesTag = served.gray !== undefined && ['java', 'rust'].includes(client.identity.sdk);
    const servedTag = namesTag ? tagOfGray(served.gray) : undefined;
    return {
      contentType: served.config.details.type,
      tag: servedTag && encodeURIComponent(servedTag),
      [alsoShared]: releaseFields.of(served.release, () => encodeRelease(served)),
    };
  },
});

const batchListen = defineHandler({
  request: 'ConfigBatchListenRequest',
  response: 'ConfigChangeBatchListenResponse',
  kind: 'listen',
  point: 'ConfigListen',
  shared: 'read',
  failureFields: { changedConfigs: [] },
  parse: (body, grant) => ({
    listen: body.flag('listen', true),
    listens: toListens(
      grant,
      body.objects('configListenContexts', maxListenedKeys).map((context) => ({
        dataId: context.required('dataId'),
        group: context.required('group'),
        tenant: context.raw('tenant') ?? '',
        md5: context.raw('md5') ?? '',
      })),
    ),
  }),
  listens: ({ listen, listens }) => (listen ? listens : []),
  handle({ listen, listens }, { core, connection, client, exchange, headers }) {
    const watcher = configWatcherOf(connection);
    if (!listen) {
      traceListens(exchange, listens);
      exchange.note = say('clients.stopped-listening');
      for (const { key, spelling } of listens) core.hub.unwatch(watcher, key, spelling);
      return { changedConfigs: [] };
    }
    if (watcher.watches.size > maxWatchesPerConnection) {
      throw new ConfdeskError(
        'too-large',
        inEnglish(`One connection can listen to about ${maxWatchesPerConnection} configs.`),
      );
    }
    // Kept on the client, so that its queries resolve to the same release as its listens.
    const tag = headers.get('vipserver-tag');
    if (tag && client.labels[Label.tag] !== tag) client.labels = { ...client.labels, [Label.tag]: tag };

    const changed = watchAll(core, watcher, listens, exchange);
    reportChanged(core, changed, exchange);
    for (const watch of changed) watcher.told(watch);
    return { changedConfigs: changed.map(echoKey) };
  },
});

const publishConfig = defineHandler({
  request: 'ConfigPublishRequest',
  response: 'ConfigPublishResponse',
  kind: 'publish',
  point: 'ConfigPublish',
  shared: 'write',
  parse(body, grant) {
    const extras = body.object('additionMap');
    const key = keyParams({ params: body, grant }, v1Fields);
    return {
      key,
      content: body.required('content'),
      casMd5: body.optional('casMd5'),
      betaIps: extras.optional('betaIps'),
      extras,
    };
  },
  handle: (publication, request) => publish(request, publication).then(() => ({})),
});

const removeConfig = defineHandler({
  request: 'ConfigRemoveRequest',
  response: 'ConfigRemoveResponse',
  kind: 'remove',
  point: 'ConfigRemove',
  shared: 'write',
  parse: (body, grant) => ({ key: keyParams({ params: body, grant }, v1Fields), tag: body.optional('tag') }),
  handle: ({ key, tag }, request) => remove(request, key, tag).then(() => ({})),
});

export const configHandlers: readonly Handler[] = [query, batchListen, publishConfig, removeConfig];
