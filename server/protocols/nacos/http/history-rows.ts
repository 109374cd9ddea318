/** History as Nacos tells it: an update's row holds the content from before the change, for rolling back. */
import type { Configs } from '../../../core/configs/configs.ts';
import { tenantOf } from '../../../model/config-key.ts';
import type { StoredConfig, StoredRevision } from '../../../model/config.ts';
import { v3Item, type View } from './config-views.ts';

export interface HistoryRow {
  readonly config: StoredConfig;
  readonly revision: StoredRevision;
  /** The version whose content the row shows. */
  readonly shown: StoredRevision;
}

const opTypes = { create: 'I', update: 'U', delete: 'D' } as const;

/** Paging asks for the same history again and again. Only a clean-up changes it without replacing the config. */
const lastAsked = new WeakMap<Configs, { config: StoredConfig; length: number; rows: readonly HistoryRow[] }>();

/** Newest first. An update whose earlier content has been cleaned away has no row. */
export function historyRows(configs: Configs, config: StoredConfig | undefined): readonly HistoryRow[] {
  if (!config) return [];
  const [last, length] = [lastAsked.get(configs), configs.historyLength(config)];
  const rows = last?.config === config && last.length === length ? last.rows : readRows(configs, config);
  lastAsked.set(configs, { config, length, rows });
  return rows;
}

function readRows(configs: Configs, config: StoredConfig): HistoryRow[] {
  const latest = new Map<string | undefined, StoredRevision>();
  const rows: HistoryRow[] = [];
  for (const revision of configs.history(config).reverse()) {
    const shown = revision.action === 'update' ? latest.get(revision.gray?.name) : revision;
    if (shown) rows.push({ config, revision, shown });
    latest.set(revision.gray?.name, revision);
  }
  return rows.reverse();
}

/** Lists leave the content out, and so pass no `configs`. */
export function v1Row(row: HistoryRow, configs?: Configs): View {
  const { config, revision, shown } = row;
  const time = new Date(revision.at).toISOString().replace('Z', '+00:00');
  return {
    ...commonFields(row, configs),
    lastId: -1,
    dataId: config.dataId,
    group: config.group,
    tenant: tenantOf(config.namespace),
    appName: shown.details.appName ?? '',
    md5: shown.md5,
    createdTime: time,
    lastModifiedTime: time,
  };
}

export function v3Row(row: HistoryRow, configs?: Configs): View {
  const { config, revision, shown } = row;
  return {
    ...v3Item(config, { md5: shown.md5, publishedAt: revision.at }, shown.details),
    ...commonFields(row, configs),
  };
}

export function v2DetailRow(row: HistoryRow, configs: Configs): View {
  const { revision, shown } = row;
  const original = revision.action === 'create' ? undefined : shown;
  const updated = revision.action === 'delete' ? undefined : revision;
  return {
    ...v1Row(row),
    opType: opTypes[revision.action],
    originalContent: original ? configs.text(original) : '',
    originalMd5: original?.md5 ?? '',
    updatedContent: updated ? configs.text(updated) : '',
    updatedMd5: updated?.md5 ?? '',
  };
}

function commonFields({ revision, shown }: HistoryRow, configs: Configs | undefined): View {
  const { type, tags, description, use, effect, schema } = shown.details;
  const { user, ip } = revision.author;
  return {
    id: String(revision.id),
    content: configs?.text(shown) ?? null,
    encryptedDataKey: shown.encryptedDataKey,
    srcIp: ip ?? null,
    srcUser: user ?? null,
    // Nacos stores it in a fixed-width column.
    opType: opTypes[revision.action].padEnd(10),
    publishType: revision.gray ? 'gray' : 'formal',
    grayName: revision.gray?.name ?? '',
    extInfo: JSON.stringify({
      type,
      src_user: user,
      config_tags: tags,
      c_desc: description,
      c_use: use,
      effect,
      c_schema: schema,
    }),
  };
}
