/** Parses the JSON replies of the admin API, v1 or v3. A reply of any other shape means that this is not Nacos. */
import { keyOf, namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import { parseConfigType } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import { jsonObject } from '../refusal.ts';
import type { Dialect } from './dialects.ts';
import type { HistoryEntry, ListedConfig, RemoteConfig, RemoteNamespace, RemotePublication } from './model.ts';

export type Row = Readonly<Record<string, unknown>>;

export interface Page {
  readonly total: number;
  readonly rows: readonly Row[];
}

const actions: Readonly<Record<string, HistoryEntry['action']>> = { I: 'create', U: 'update', D: 'delete' };

export function notNacos(): ConfdeskError {
  return new ConfdeskError('invalid', say('remotes.not-nacos'));
}

export function rowOf(value: unknown): Row {
  if (typeof value !== 'object' || value === null) throw notNacos();
  return value as Row;
}

export function rowsOf(value: unknown): Row[] {
  if (!Array.isArray(value)) throw notNacos();
  return value.map(rowOf);
}

export function pageOf(value: unknown): Page {
  const { totalCount, pageItems } = rowOf(value);
  if (typeof totalCount !== 'number') throw notNacos();
  return { total: totalCount, rows: rowsOf(pageItems ?? []) };
}

export function namespaceFrom(row: Row): RemoteNamespace {
  const id = namespaceOf(optional(row.namespace));
  const name = optional(row.namespaceShowName) ?? id;
  return { id, name, description: optional(row.namespaceDesc) ?? '', configCount: Number(row.configCount ?? 0) };
}

export function listedFrom(row: Row, namespace: string, { listsContent }: Dialect): ListedConfig {
  return {
    namespace,
    group: required(row.group ?? row.groupName),
    dataId: required(row.dataId),
    md5: listsContent ? md5Of(required(row.content)) : (optional(row.md5) ?? missingMd5),
    type: parseConfigType(optional(row.type) ?? ''),
  };
}

/** Used where the server's MD5 column is null. An empty string would not do: to callers it means "no such config". */
const missingMd5 = 'none';

export function configFrom(row: Row, key: ConfigKey, { listsContent }: Dialect): RemoteConfig {
  const content = required(row.content);
  const md5 = md5Of(content);
  const storedMd5 = optional(row.md5) ?? '';
  return {
    ...keyOf(key),
    content,
    md5: listsContent ? md5 : storedMd5 || missingMd5,
    storedMd5,
    details: {
      type: parseConfigType(optional(row.type) ?? '') ?? 'text',
      description: optional(row.desc),
      appName: optional(row.appName),
      tags: optional(row.configTags),
      use: optional(row.use),
      effect: optional(row.effect),
      schema: optional(row.schema),
    },
    encryptedDataKey: dataKeyOf(row, md5),
  };
}

export function historyFrom(row: Row): HistoryEntry {
  const action = actions[required(row.opType).trim()];
  if (!action) throw notNacos();
  const time = row.lastModifiedTime ?? row.modifyTime;
  const at = typeof time === 'number' ? time : Date.parse(required(time));
  return { id: String(row.id), action, at, user: optional(row.srcUser), ip: optional(row.srcIp) };
}

/** Before 2.5, Nacos keeps no type or description in its history. */
export function versionFrom(row: Row, key: ConfigKey): RemotePublication {
  const content = required(row.content);
  const extra = jsonObject(optional(row.extInfo) ?? '');
  return {
    ...keyOf(key),
    content,
    details: extra && { type: parseConfigType(optional(extra.type) ?? ''), description: optional(extra.c_desc) ?? '' },
    encryptedDataKey: dataKeyOf(row, md5Of(content)),
  };
}

export const isFormal = (row: Row): boolean => row.publishType !== 'gray';

/**
 * The data key, provided that the content is still the ciphertext that it belongs to. A server with an encryption
 * plugin decrypts before it answers, which shows as a stored MD5 that is not the content's.
 */
function dataKeyOf(row: Row, contentMd5: string): string | undefined {
  return row.md5 === contentMd5 ? optional(row.encryptedDataKey) : undefined;
}

export function optional(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function required(value: unknown): string {
  if (typeof value !== 'string') throw notNacos();
  return value;
}
