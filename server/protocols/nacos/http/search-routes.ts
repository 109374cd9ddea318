import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { json, shared, type ClientCall, type Reply } from '../../http-route.ts';
import { grantedNamespace, tenantParam, v1Fields, v3Fields, type KeyFields } from '../keys.ts';
import { filterConfigs } from './config-filter.ts';
import { configPaths } from './config-routes.ts';
import { v1Item, v3Item, type Published } from './config-views.ts';
import { page, result } from './envelopes.ts';

/** A v1 page carries every config's content. */
const maxPageMebibytes = 64;

export const searchRoutes = shared('read', [
  { method: 'GET', path: configPaths.v1, when: ['search', 'accurate'], handle: searchV1 },
  { method: 'GET', path: configPaths.v1, when: ['search', 'blur'], handle: searchV1 },
  { method: 'GET', path: `${configPaths.v2}/searchDetail`, handle: searchV1 },
  { method: 'GET', path: `${configPaths.v3}/list`, handle: searchV3 },
]);

function search({ core, params, grant }: ClientCall, fields: KeyFields): Promise<Published[]> {
  // An empty answer would tell a mirror that every config was deleted.
  const tenant = tenantParam(params, fields);
  if (!tenant.includes('*')) grantedNamespace(grant, tenant);
  return filterConfigs(core.configs, params, fields, params.raw('search') !== 'accurate', grant);
}

async function searchV1(call: ClientCall): Promise<Reply> {
  const { pageItems, ...counts } = page(call.params, await search(call, v1Fields), (config) => config);
  if (pageItems.reduce((bytes, { formal }) => bytes + formal.size, 0) > maxPageMebibytes * 1024 * 1024) {
    const message = `This page would hold more than ${maxPageMebibytes} MiB of content. Ask for a smaller pageSize.`;
    throw new ConfdeskError('too-large', inEnglish(message));
  }
  return json({ ...counts, pageItems: pageItems.map((config) => v1Item(call.core.configs, config, config.formal)) });
}

async function searchV3(call: ClientCall): Promise<Reply> {
  return result(page(call.params, await search(call, v3Fields), (config) => v3Item(config, config.formal)));
}
