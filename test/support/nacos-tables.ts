/** Scripts that make the tables of two versions of Nacos. */
import { createTable, nacosTables } from '../../server/storage/mysql/tables.ts';

/** As Nacos ships them: three-byte text, and gray releases under a collation that ignores case. */
export const nacos25 = Object.entries(nacosTables)
  .map((table) =>
    createTable(table).replace(
      /utf8mb4 COLLATE \w+/,
      `utf8 COLLATE utf8_${table[0].endsWith('gray') ? 'general_ci' : 'bin'}`,
    ),
  )
  .join(';')
  .replaceAll(/ COMMENT '[^']*'/g, '');
export const nacos14 = `${nacos25};
  ALTER TABLE config_info DROP encrypted_data_key;
  ALTER TABLE his_config_info DROP encrypted_data_key, DROP publish_type, DROP gray_name, DROP ext_info;
  CREATE TABLE config_info_beta LIKE config_info; ALTER TABLE config_info_beta ADD beta_ips varchar(1024);
  CREATE TABLE config_info_aggr (data_id text, group_id text, tenant_id text, datum_id text, content text, app_name text);
  DROP TABLE config_info_gray`;
