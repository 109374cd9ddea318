/** The tables that Confdesk creates. It never alters one that exists. */

const text = (length: number): string => `varchar(${length})`;
export const ownComment = 'Created by Confdesk';
const serial = `bigint NOT NULL AUTO_INCREMENT PRIMARY KEY COMMENT '${ownComment}'`;
const stamps = (digits: number): string =>
  ['gmt_create', 'gmt_modified'].map((name) => `${name} datetime(${digits}) NOT NULL DEFAULT NOW(${digits})`).join();
const configKey = `data_id ${text(255)} NOT NULL, group_id ${text(128)} NOT NULL, tenant_id ${text(128)} DEFAULT ''`;
const release = `${configKey}, content longtext NOT NULL, md5 ${text(32)}, src_user text, src_ip ${text(100)},
  app_name ${text(128)}, encrypted_data_key ${text(1024)} NOT NULL DEFAULT ''`;
const capacity = (owner: string): string =>
  `id ${serial}, ${owner} ${text(128)} NOT NULL DEFAULT '' UNIQUE, ${stamps(0)}, ` +
  ['quota', '`usage`', 'max_size', 'max_aggr_count', 'max_aggr_size', 'max_history_count']
    .map((name) => `${name} int unsigned NOT NULL DEFAULT 0`)
    .join();

/**
 * For an empty database: what Nacos 2.5 and 3 read and write. `config_info` comes last, because a database that has it
 * counts as set up.
 */
export const nacosTables = {
  config_info_gray: `id ${serial}, ${release}, ${stamps(3)}, gray_name ${text(128)} NOT NULL, gray_rule text NOT NULL,
    UNIQUE (data_id, group_id, tenant_id, gray_name), KEY (gmt_modified)`,
  config_tags_relation: `nid ${serial}, id bigint NOT NULL, tag_name ${text(128)} NOT NULL, tag_type ${text(64)},
    ${configKey}, UNIQUE (id, tag_name, tag_type), KEY (tenant_id)`,
  his_config_info: `nid ${serial}, id bigint unsigned NOT NULL, ${release}, ${stamps(0)}, op_type char(10),
    publish_type ${text(50)} DEFAULT 'formal', gray_name ${text(128)}, ext_info longtext,
    KEY (data_id), KEY (gmt_create), KEY (gmt_modified)`,
  tenant_info: `id ${serial}, kp ${text(128)} NOT NULL, tenant_id ${text(128)} DEFAULT '',
    tenant_name ${text(128)} DEFAULT '', tenant_desc ${text(256)}, create_source ${text(32)},
    gmt_create bigint NOT NULL, gmt_modified bigint NOT NULL, UNIQUE (kp, tenant_id), KEY (tenant_id)`,
  group_capacity: capacity('group_id'),
  tenant_capacity: capacity('tenant_id'),
  users: `username ${text(50)} PRIMARY KEY, password ${text(500)} NOT NULL, enabled boolean NOT NULL`,
  roles: `username ${text(50)} NOT NULL, role ${text(50)} NOT NULL, UNIQUE (username, role)`,
  permissions: `role ${text(50)} NOT NULL, resource ${text(128)} NOT NULL, action ${text(8)} NOT NULL,
    UNIQUE (role, resource, action)`,
  config_info: `id ${serial}, ${release}, ${stamps(0)}, c_desc ${text(256)}, c_use ${text(64)}, effect ${text(64)},
    type ${text(64)}, c_schema text, UNIQUE (data_id, group_id, tenant_id)`,
};

/** `slot` is a hash of the name, which no collation can take for another. */
const jsonBySlot = 'slot char(32) CHARACTER SET ascii PRIMARY KEY, json longtext NOT NULL';

export const ownTables = {
  confdesk_configs: jsonBySlot,
  confdesk_documents: jsonBySlot,
  confdesk_changes: 'seq bigint PRIMARY KEY, token char(36) CHARACTER SET ascii NOT NULL, json longtext NOT NULL',
  confdesk_lock: 'id int PRIMARY KEY, format int NOT NULL',
};

export function createTable([name, columns]: [string, string]): string {
  return `CREATE TABLE IF NOT EXISTS ${name} (${columns}) ENGINE=InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin`;
}
