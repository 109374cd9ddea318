/** Builds repositories to set up. The benchmark uses it too, so it imports nothing of the test runner. */
import { repositoryModule } from '../explain/projects.ts';

/** An app that imports `dataIds`. Each setting is under `spring.cloud.nacos`. */
export const app = (name: string, dataIds: string[], settings: Record<string, string> = {}) =>
  repositoryModule(name, {
    'application.properties': [
      `spring.application.name=${name}`,
      `spring.config.import=${dataIds.map((dataId) => dataId.replace(/^(optional:)?/, '$1nacos:'))}`,
      ...Object.entries({ 'server-addr': '127.0.0.1:8848', ...settings }).map(
        ([key, value]) => `spring.cloud.nacos.${key}=${value}`,
      ),
    ].join('\n'),
  });

/** A script that inserts each content under its data ID. */
export const dump = (contents: Record<string, string>, namespace = '') =>
  Object.entries(contents)
    .map(
      ([dataId, content]) =>
        `INSERT INTO config_info (data_id, group_id, tenant_id, content) VALUES ('${dataId}', 'DEFAULT_GROUP', '${namespace}', '${content}');\n`,
    )
    .join('');

export const shop = {
  ...app('orders', ['common.yaml', 'orders.yaml'], { 'config.namespace': 'dev' }),
  ...app('gateway', ['common.yaml'], { 'config.namespace': 'dev' }),
  'sql/nacos.sql': dump({ 'common.yaml': 'currency: CNY', 'orders.yaml': 'limit: 5' }, 'dev'),
  'sql/shop.sql': 'CREATE TABLE orders (id int);\nINSERT INTO orders VALUES (1);\n',
};
