/** Paths and field names of the two admin APIs. Nacos 1.x and 2.x serve v1; 3.x serves v3 and has v1 off by default. */
import { tenantOf, type ConfigKey } from '../../model/config-key.ts';
import type { Fields } from '../nacos-http.ts';

interface Call {
  readonly path: string;
  readonly query?: Fields;
}

export interface Dialect {
  readonly configs: string;
  readonly detail: Call;
  readonly list: string;
  readonly historyList: Call;
  readonly historyEntry: string;
  readonly namespaceList: string;
  readonly namespaceCreate: string;
  readonly namespaceIdField: string;
  readonly tagsField: string;
  /** Whether answers come as the `data` of an envelope. */
  readonly wrapped: boolean;
  /** Whether a listing carries each config's content instead of its MD5. */
  readonly listsContent: boolean;
  key(key: ConfigKey): Fields;
}

export const v1: Dialect = {
  configs: '/v1/cs/configs',
  detail: { path: '/v1/cs/configs', query: { show: 'all' } },
  list: '/v1/cs/configs',
  historyList: { path: '/v1/cs/history', query: { search: 'accurate' } },
  historyEntry: '/v1/cs/history',
  namespaceList: '/v1/console/namespaces',
  namespaceCreate: '/v1/console/namespaces',
  namespaceIdField: 'customNamespaceId',
  tagsField: 'config_tags',
  wrapped: false,
  listsContent: true,
  key: ({ namespace, group, dataId }) => ({ dataId, group, tenant: tenantOf(namespace) }),
};

export const v3: Dialect = {
  configs: '/v3/admin/cs/config',
  detail: { path: '/v3/admin/cs/config' },
  list: '/v3/admin/cs/config/list',
  historyList: { path: '/v3/admin/cs/history/list' },
  historyEntry: '/v3/admin/cs/history',
  namespaceList: '/v3/admin/core/namespace/list',
  namespaceCreate: '/v3/admin/core/namespace',
  namespaceIdField: 'namespaceId',
  tagsField: 'configTags',
  wrapped: true,
  listsContent: false,
  key: ({ namespace, group, dataId }) => ({ dataId, groupName: group, namespaceId: namespace }),
};
