import type { Configs } from '../../../core/configs/configs.ts';
import { tenantOf } from '../../../model/config-key.ts';
import { apiIdOf } from '../../../model/config.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { json, shared, text, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { grantedNamespace, keyParams, tenantParam, v1Fields, v2Fields, v3Fields, type KeyFields } from '../keys.ts';
import { isPublished, v3Item, type Published, type View } from './config-views.ts';
import { failedResult, page, result, ResultCode } from './envelopes.ts';
import { historyRows, v1Row, v2DetailRow, v3Row, type HistoryRow } from './history-rows.ts';

interface HistoryApi {
  readonly path: string;
  readonly list: Pick<Route, 'path' | 'when'>;
  readonly fields: KeyFields;
  readonly wrap: (data: unknown) => Reply;
  readonly missing: Reply;
  readonly row: (row: HistoryRow, configs?: Configs) => View;
  readonly config: (config: Published) => View;
}

const v1: HistoryApi = {
  path: '/v1/cs/history',
  list: { path: '/v1/cs/history', when: ['search', 'accurate'] },
  fields: v1Fields,
  wrap: json,
  missing: text(''),
  row: v1Row,
  config: (config) => ({
    id: String(apiIdOf(config)),
    dataId: config.dataId,
    group: config.group,
    tenant: tenantOf(config.namespace),
    appName: config.details.appName ?? '',
    type: config.details.type,
    lastModified: config.formal.publishedAt,
  }),
};
const v2: HistoryApi = {
  ...v1,
  path: '/v2/cs/history',
  list: { path: '/v2/cs/history/list' },
  fields: v2Fields,
  wrap: result,
  missing: failedResult(404, ResultCode.notFound, 'There is no such history entry.'),
};
const v3: HistoryApi = {
  ...v2,
  path: '/v3/admin/cs/history',
  list: { path: '/v3/admin/cs/history/list' },
  fields: v3Fields,
  row: v3Row,
  config: (config) => v3Item(config, config.formal),
};

export const historyRoutes = shared('read', [
  ...[v1, v2, v3].flatMap(routesOf),
  {
    method: 'GET',
    path: `${v2.path}/detail`,
    handle: withHistory(v2, (call) => answerRow(call, v2, byNid(call, v2), v2DetailRow)),
  },
]);

function routesOf(api: HistoryApi): Route[] {
  return [
    {
      method: 'GET',
      ...api.list,
      handle: withHistory(api, (call) => api.wrap(page(call.params, rowsOf(call, api), (row) => api.row(row)))),
    },
    {
      method: 'GET',
      path: api.path,
      handle: withHistory(api, (call) => answerRow(call, api, byNid(call, api), api.row)),
    },
    {
      method: 'GET',
      path: `${api.path}/previous`,
      handle: withHistory(api, (call) => answerRow(call, api, newest(call, api), api.row)),
    },
    {
      method: 'GET',
      path: `${api.path}/configs`,
      handle: ({ core, params, grant }) =>
        api.wrap(
          core.configs
            .list(grantedNamespace(grant, tenantParam(params, api.fields)))
            .filter(isPublished)
            .map(api.config),
        ),
    },
  ];
}

function withHistory(api: HistoryApi, handle: (call: ClientCall) => Reply): (call: ClientCall) => Promise<Reply> {
  return async (call) => {
    await call.core.configs.loadHistory([keyParams(call, api.fields)]);
    return handle(call);
  };
}

function rowsOf({ core: { configs }, params, grant }: ClientCall, api: HistoryApi): readonly HistoryRow[] {
  return historyRows(configs, configs.get(keyParams({ params, grant }, api.fields)));
}

function byNid(call: ClientCall, api: HistoryApi): HistoryRow | undefined {
  const { core, params } = call;
  const key = keyParams(call, api.fields);
  const revision = core.configs.revision(params.integer('nid'));
  if (revision && revision.configId !== core.configs.get(key)?.id) throw otherKey();
  return rowsOf(call, api).find((row) => row.revision.id === revision?.id);
}

function newest(call: ClientCall, api: HistoryApi): HistoryRow | undefined {
  const configId = call.params.integer('id');
  const row = rowsOf(call, api).find(({ revision }) => !revision.gray);
  if (row && apiIdOf(row.config) !== configId) throw otherKey();
  return row;
}

function answerRow(
  { core }: ClientCall,
  api: HistoryApi,
  row: HistoryRow | undefined,
  view: (row: HistoryRow, configs: Configs) => View,
): Reply {
  return row ? api.wrap(view(row, core.configs)) : api.missing;
}

function otherKey(): ConfdeskError {
  return new ConfdeskError('denied', inEnglish('Please check dataId, group or namespaceId.'));
}
