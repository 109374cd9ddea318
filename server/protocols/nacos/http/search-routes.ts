import { json, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { v1Fields, v3Fields } from '../keys.ts';
import { filterConfigs } from './config-filter.ts';
import { configPaths } from './config-routes.ts';
import { v1Item, v3Item } from './config-views.ts';
import { page, result } from './envelopes.ts';

export const searchRoutes: Route[] = [
  { method: 'GET', path: configPaths.v1, when: ['search', 'accurate'], handle: searchV1 },
  { method: 'GET', path: configPaths.v1, when: ['search', 'blur'], handle: searchV1 },
  { method: 'GET', path: `${configPaths.v2}/searchDetail`, handle: searchV1 },
  { method: 'GET', path: `${configPaths.v3}/list`, handle: searchV3 },
];

function searchV1({ core: { configs }, params }: ClientCall): Reply {
  const found = filterConfigs(configs, params, v1Fields, params.raw('search') !== 'accurate');
  return json(page(params, found, (config) => v1Item(configs, config, config.formal)));
}

function searchV3({ core: { configs }, params }: ClientCall): Reply {
  const found = filterConfigs(configs, params, v3Fields, params.raw('search') !== 'accurate');
  return result(page(params, found, (config) => v3Item(config, config.formal)));
}
