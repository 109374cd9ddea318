/** A release or a step of history as the columns of Nacos's tables. */
import { sayKey, type ConfigKey } from '../../model/config-key.ts';
import type { Details } from '../../model/config-details.ts';
import type { Author, GrayTarget, Release, Revision, StoredConfig } from '../../model/config.ts';
import { nacosRuleOf } from '../../model/nacos-gray.ts';
import type { ConfigEffect } from '../effects.ts';
import { tagsOf } from './compose.ts';
import type { ReleaseTable, RowId } from './rows.ts';
import type { Schema } from './schema.ts';
import type { Value, Values } from './sql-text.ts';

const opTypes = { create: 'I', update: 'U', delete: 'D' } as const;

/** What we add to a history row's `ext_info`, whose other keys are Nacos's. */
export interface OwnHistory {
  readonly via: string;
  /** For a rollback: how many versions before this one the restored one is. */
  readonly stepsBack?: number;
  /** Of the content in the row. */
  readonly gray?: GrayTarget;
}

type Content = Pick<Release, 'md5' | 'encryptedDataKey'> & { readonly text: string };

export function keyValues({ dataId, group }: ConfigKey, tenant: string): Values {
  return { data_id: dataId, group_id: group, tenant_id: tenant };
}

function sharedValues(key: ConfigKey, content: Content, details: Details, author: Author): Record<string, Value> {
  return {
    data_id: key.dataId,
    group_id: key.group,
    tenant_id: key.namespace,
    content: content.text,
    md5: content.md5,
    encrypted_data_key: content.encryptedDataKey,
    app_name: details.appName ?? '',
    // Nacos 3 fails on a null here.
    src_user: author.user ?? '',
    src_ip: author.ip ?? '',
  };
}

/** A row for each table that holds this release. A gray rule that Nacos does not know has none. */
export function releaseValues(
  schema: Schema,
  config: StoredConfig,
  content: Content,
  gray: GrayTarget | undefined,
): [ReleaseTable, Values][] {
  const { details } = config;
  const values = sharedValues(config, content, details, config.author);
  // The database's clock, because a Nacos cluster finds changes by this column.
  values.gmt_modified = { sql: 'NOW()' };
  if (!gray) {
    values.type = details.type;
    values.c_desc = details.description ?? null;
    values.c_use = details.use ?? null;
    values.effect = details.effect ?? null;
    values.c_schema = details.schema ?? null;
    return [['config_info', values]];
  }
  const rule = nacosRuleOf(gray);
  if (!rule) return [];
  const current = { ...values, gray_name: gray.name, gray_rule: JSON.stringify(rule), gmt_modified: { sql: 'NOW(3)' } };
  const rows: [ReleaseTable, Values][] = [
    ['config_info_gray', current],
    rule.type === 'beta'
      ? ['config_info_beta', { ...values, beta_ips: rule.expr }]
      : ['config_info_tag', { ...values, tag_id: rule.expr }],
  ];
  return rows.filter(([table]) => schema.has(table));
}

/** What a history row shows: for an update, as in Nacos, the release that was replaced. */
export interface Shown extends Content {
  readonly details: Details;
  readonly gray: GrayTarget | undefined;
}

export function historyValues(key: ConfigKey, rowId: RowId, tenant: string, revision: Revision, shown: Shown): Values {
  const { author, ordinal, restoredFrom } = revision;
  const { details, gray } = shown;
  const rule = gray && nacosRuleOf(gray);
  const confdesk: OwnHistory = {
    via: author.via,
    stepsBack: restoredFrom === undefined ? undefined : ordinal - restoredFrom,
    gray: gray && !rule ? { name: gray.name, priority: gray.priority, rule: gray.rule } : undefined,
  };
  const { type, tags, description, use, effect, schema } = details;
  const extra = gray
    ? { gray_name: gray.name, gray_rule: rule && JSON.stringify(rule), confdesk }
    : { type, config_tags: tags, c_desc: description, c_use: use, effect, c_schema: schema, confdesk };
  const values = sharedValues(key, shown, details, author);
  values.id = rowId;
  values.tenant_id = tenant;
  values.gmt_modified = { sql: `FROM_UNIXTIME(${Math.max(1, Math.floor(revision.at / 1000))})` };
  values.op_type = opTypes[revision.action];
  values.publish_type = gray ? 'gray' : 'formal';
  values.gray_name = gray?.name ?? '';
  values.ext_info = JSON.stringify(extra).replace(
    /[\ud800-\udfff]/g,
    (half) => `\\u${half.charCodeAt(0).toString(16)}`,
  );
  return values;
}

/** Refuses a publish that the tables cannot hold. A draft is in our own table, which holds anything. */
export function checkPublish(schema: Schema, { config, revision, text = '' }: ConfigEffect): void {
  if (!revision || revision.action === 'delete') return;
  const owner = (): ReturnType<typeof sayKey> => sayKey(config);
  const { gray, md5, encryptedDataKey } = revision;
  const content = { md5, encryptedDataKey, text };
  const rows = releaseValues(schema, config, content, gray);
  for (const [table, values] of rows) schema.check(table, values, owner);
  if (!gray) for (const tag of tagsOf(config.details)) schema.check('config_tags_relation', { tag_name: tag }, owner);
  else if (schema.has('his_config_info', 'gray_name')) {
    const values = { ...sharedValues(config, content, config.details, config.author), gray_name: gray.name };
    schema.check('his_config_info', values, owner);
  }
}
