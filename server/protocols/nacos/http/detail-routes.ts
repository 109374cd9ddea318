/** One config's details, its beta release and its listeners. */
import type { Holding } from '../../../core/clients/client.ts';
import { defaultNamespace, tenantOf } from '../../../model/config-key.ts';
import type { GrayRelease, StoredConfig } from '../../../model/config.ts';
import { betaName } from '../../../model/gray-target.ts';
import { groupKey } from '../../../wire/nacos-listening.ts';
import { json, shared, text, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { keyParams, tenantParam, toNamespace, v1Fields, v3Fields, type KeyFields } from '../keys.ts';
import { configPaths, missingConfigMessage } from './config-routes.ts';
import { isPublished, v1Catalog, v1Item, v3Detail } from './config-views.ts';
import { failedResult, rest, result, ResultCode } from './envelopes.ts';

export const detailRoutes: Route[] = [
  ...shared('read', [
    { method: 'GET', path: configPaths.v1, when: ['show', 'all'], handle: showV1 },
    { method: 'GET', path: `${configPaths.v1}/catalog`, handle: catalog },
    { method: 'GET', path: configPaths.v3, handle: showV3 },
    { method: 'GET', path: configPaths.v1, when: ['beta', 'true'], handle: betaV1 },
    { method: 'GET', path: `${configPaths.v3}/beta`, handle: betaV3 },
  ]),
  { method: 'GET', path: `${configPaths.v1}/listener`, handle: (call) => v1Listeners(md5sByIp(call, v1Fields)) },
  { method: 'GET', path: '/v1/cs/listener', handle: (call) => v1Listeners(md5sByKey(call, v1Fields)) },
  {
    method: 'GET',
    path: `${configPaths.v3}/listener`,
    handle: (call) => result({ queryType: 'config', listenersStatus: md5sByIp(call, v3Fields) }),
  },
  {
    method: 'GET',
    path: '/v3/admin/cs/listener',
    handle: (call) => result({ queryType: 'ip', listenersStatus: md5sByKey(call, v3Fields) }),
  },
];

const notFound = (): Reply => failedResult(404, ResultCode.notFound, missingConfigMessage);

function find({ core, params, grant, exchange }: ClientCall, fields: KeyFields): StoredConfig | undefined {
  return core.configs.get((exchange.key = keyParams({ params, grant }, fields)));
}

function showV1(call: ClientCall): Reply {
  const config = find(call, v1Fields);
  return isPublished(config)
    ? json({ ...v1Item(call.core.configs, config, config.formal), ...v1Catalog(config) })
    : text('');
}

function catalog(call: ClientCall): Reply {
  const config = find(call, v1Fields);
  return rest(isPublished(config) ? v1Catalog(config) : null);
}

function showV3(call: ClientCall): Reply {
  const config = find(call, v3Fields);
  return isPublished(config) ? result(v3Detail(call.core.configs, config, config.formal)) : notFound();
}

const betaOf = (config: StoredConfig | undefined): GrayRelease | undefined =>
  config?.grays.find(({ name }) => name === betaName);
const ipsOf = (beta: GrayRelease): string => beta.rule.flatMap(({ values }) => values).join(',');

function betaV1(call: ClientCall): Reply {
  const config = find(call, v1Fields);
  const beta = betaOf(config);
  return rest(
    config && beta ? { ...v1Item(call.core.configs, config, beta), betaIps: ipsOf(beta) } : null,
    'query beta ok',
  );
}

function betaV3(call: ClientCall): Reply {
  const config = find(call, v3Fields);
  const beta = betaOf(config);
  if (!config || !beta) return notFound();
  const grayRule = JSON.stringify({ type: 'beta', version: '1.0.0', expr: ipsOf(beta), priority: beta.priority });
  return result({ ...v3Detail(call.core.configs, config, beta), grayName: beta.name, grayRule });
}

/** The misspelling is the wire's own. */
function v1Listeners(md5s: Record<string, string>): Reply {
  return json({ collectStatus: 200, lisentersGroupkeyStatus: md5s });
}

function md5sByIp({ core, params, grant }: ClientCall, fields: KeyFields): Record<string, string> {
  return md5s([...core.clients.listenersOf(keyParams({ params, grant }, fields))], ({ client }) => client.identity.ip);
}

function md5sByKey({ core, params }: ClientCall, fields: KeyFields): Record<string, string> {
  const ip = params.required('ip');
  const namespaces = [defaultNamespace, toNamespace(tenantParam(params, fields))];
  const holdings = core.clients
    .list()
    .filter(({ identity }) => identity.ip === ip)
    .flatMap((client) => [...client.holdings.values()])
    .filter(({ listening, key }) => listening && (params.flag('all') || namespaces.includes(key.namespace)));
  return md5s(holdings, ({ key }) => groupKey({ ...key, tenant: tenantOf(key.namespace) }));
}

function md5s(holdings: readonly Holding[], name: (holding: Holding) => string): Record<string, string> {
  return Object.fromEntries(holdings.map((holding) => [name(holding), holding.reportedMd5 ?? '']));
}
