/** Makes one config of its rows and its note. The rows decide what is served, whoever wrote them. */
import type { Details } from '../../model/config-details.ts';
import { parseConfigType, typeFromExtension } from '../../model/config-type.ts';
import {
  grayOrder,
  type Author,
  type ContentRef,
  type GrayRelease,
  type GrayTarget,
  type Release,
  type StoredConfig,
} from '../../model/config.ts';
import { grayTargetFor } from '../../model/gray-target.ts';
import { betaFor, isSameTarget, nacosRuleOf, parseNacosGray } from '../../model/nacos-gray.ts';
import { md5Of } from '../../runtime/md5.ts';
import { describeContent } from '../content-ref.ts';
import { twinUser, type Found, type ReleaseRow } from './rows.ts';

/** `Author.via` of a change that was found in the database: a Nacos's, or one made by hand. */
export const foundVia = 'database';

const optionalDetails = ['description', 'appName', 'use', 'effect', 'schema'] as const;

export const millisecondsOf = (seconds: number | string | null): number => Math.round(Number(seconds) * 1000);
export const tagsOf = ({ tags = '' }: Details): string[] => (tags === '' ? [] : tags.split(',').filter(Boolean));

export function isSameDetails(a: Details, b: Details): boolean {
  if (a === b) return true;
  const sameText = optionalDetails.every((name) => (a[name] ?? '') === (b[name] ?? ''));
  return sameText && a.type === b.type && tagsOf(a).join() === tagsOf(b).join();
}

export function isSameRelease(a: Release | GrayRelease | undefined, b: Release | GrayRelease | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  return (
    a.hash === b.hash &&
    a.encryptedDataKey === b.encryptedDataKey &&
    !('name' in a && 'name' in b && !isSameTarget(a, b))
  );
}

function isSameServed(a: StoredConfig, b: Pick<StoredConfig, 'formal' | 'grays' | 'details'>): boolean {
  const sameGrays = a.grays.length === b.grays.length && a.grays.every((gray, at) => isSameRelease(gray, b.grays[at]));
  return sameGrays && isSameRelease(a.formal, b.formal) && isSameDetails(a.details, b.details);
}

/** Undefined for a formal release, and for a plug-in's rule, which is neither served nor touched. */
export function grayOfRow(row: ReleaseRow): GrayTarget | undefined {
  if (row.table === 'config_info_beta') return betaFor(row.beta_ips ?? '');
  if (row.table === 'config_info_tag') return grayTargetFor({ kind: 'tag', tag: row.tag_id ?? '' });
  return row.table === 'config_info_gray' ? parseNacosGray(row.gray_rule ?? '') : undefined;
}

type DetailColumns = Pick<
  ReleaseRow,
  'data_id' | 'type' | 'c_desc' | 'app_name' | 'tags' | 'c_use' | 'effect' | 'c_schema'
>;

export function detailsOfRow(row: DetailColumns): Details {
  const details: { -readonly [Name in keyof Details]: Details[Name] } = {
    type: parseConfigType(row.type ?? '') ?? typeFromExtension(row.data_id),
  };
  if (row.c_desc) details.description = row.c_desc;
  if (row.app_name) details.appName = row.app_name;
  if (row.tags) details.tags = row.tags;
  if (row.c_use) details.use = row.c_use;
  if (row.effect) details.effect = row.effect;
  if (row.c_schema) details.schema = row.c_schema;
  return details;
}

export function authorOfRow({ src_user, src_ip }: Pick<ReleaseRow, 'src_user' | 'src_ip'>): Author {
  return { via: foundVia, user: src_user && src_user !== twinUser ? src_user : undefined, ip: src_ip || undefined };
}

/**
 * Of the rows for one release, the one that counts. Twins that differ are told apart by an edit by hand (its `md5` is
 * stale), then by time, then by which of them Nacos 3 signed as the copy. Without such a copy the database is an older
 * Nacos's, whose default namespace is the blank one.
 */
function winnerOf(rows: readonly ReleaseRow[]): ReleaseRow | undefined {
  if (rows.length < 2) return rows[0];
  const hasCopy = rows.some((row) => row.src_user === twinUser);
  const differ = rows.some((row) => row.content !== rows[0]?.content);
  const ranks: ((row: ReleaseRow) => number | boolean)[] = [
    (row) => row.table === 'config_info_gray',
    (row) => !hasCopy && !row.tenant_id,
    (row) => differ && row.md5 !== md5Of(row.content),
    (row) => differ && Number(row.modified),
    (row) => row.src_user !== twinUser,
  ];
  return rows.toSorted((a, b) => ranks.reduce((order, rank) => order || Number(rank(b)) - Number(rank(a)), 0))[0];
}

export interface Composed {
  /** `previous` itself if nothing has changed. */
  readonly config: StoredConfig;
  /** By hash. */
  readonly texts: Record<string, string>;
  /** The rows were changed by someone who left no note. */
  readonly isUnnoted: boolean;
}

export function compose(
  { key, rows, note }: Found,
  previous: StoredConfig | undefined,
  id: number,
  textOf: (content: ContentRef) => string,
): Composed {
  const base = previous && previous.version > (note?.config.version ?? -1) ? previous : note?.config;
  const texts: Record<string, string> = { ...note?.texts };
  let revisionCount = base?.revisionCount ?? 0;
  let latest: ReleaseRow | undefined;

  const releaseOf = (row: ReleaseRow, known: Release | undefined, held: Release | undefined): Release => {
    // Comparing is cheaper than hashing, and most rows that are read again have not changed.
    const { hash, md5, size } = held && textOf(held) === row.content ? held : describeContent(row.content);
    const encryptedDataKey = row.encrypted_data_key ?? '';
    texts[hash] = row.content;
    if (known?.hash === hash && known.encryptedDataKey === encryptedDataKey) return known;
    latest = row;
    return { hash, md5, size, encryptedDataKey, publishedAt: millisecondsOf(row.modified), ordinal: ++revisionCount };
  };

  const formalRow = winnerOf(rows.filter((row) => row.table === 'config_info'));
  const formal = formalRow && releaseOf(formalRow, base?.formal, previous?.formal);
  const grays = note?.config.grays.filter((gray) => !nacosRuleOf(gray)) ?? [];
  const grayRows = rows.filter((row) => grayOfRow(row));
  for (const name of new Set(grayRows.map((row) => grayOfRow(row)?.name))) {
    const row = winnerOf(grayRows.filter((other) => grayOfRow(other)?.name === name));
    const target = row && grayOfRow(row);
    if (!target || grays.some((gray) => gray.name === name)) continue;
    const known = base?.grays.find((gray) => gray.name === name);
    grays.push({ ...releaseOf(row, known, undefined), ...target });
  }
  grays.sort(grayOrder);
  const stored = formalRow ? detailsOfRow(formalRow) : (base?.details ?? { type: typeFromExtension(key.dataId) });
  const details = base && isSameDetails(base.details, stored) ? base.details : stored;

  const served = { formal, grays, details };
  const isAsBase = base !== undefined && isSameServed(base, served);
  const isAsPrevious = previous !== undefined && isSameServed(previous, served);
  const source = latest ?? formalRow;
  const modifiedAt = isAsBase ? base.modifiedAt : source ? millisecondsOf(source.modified) : Date.now();
  // A version never falls, whatever the clocks say, and even if the database goes back to a backup.
  const version = Math.max(
    isAsBase ? base.version : Math.max((base?.version ?? 0) + 1, modifiedAt),
    previous ? previous.version + Number(!isAsPrevious) : 0,
  );
  const { draft, deletedDraft } = note?.config ?? {};
  const rowId = Number(formalRow?.id ?? 0);
  const isUnnoted = note ? !isSameServed(note.config, served) : !isAsPrevious;
  const isUnchanged =
    isAsPrevious &&
    previous.version === version &&
    previous.rowId === rowId &&
    previous.deletedDraft?.hash === deletedDraft?.hash &&
    previous.draft?.hash === draft?.hash &&
    previous.draft?.savedAt === draft?.savedAt;
  if (isUnchanged) return { config: previous, texts, isUnnoted };
  const config: StoredConfig = {
    id,
    rowId,
    namespace: key.namespace,
    group: key.group,
    dataId: key.dataId,
    version,
    revisionCount,
    createdAt: base?.formal
      ? base.createdAt
      : formalRow
        ? millisecondsOf(formalRow.created)
        : (base?.createdAt ?? modifiedAt),
    modifiedAt,
    author: isAsBase ? base.author : source ? authorOfRow(source) : { via: foundVia },
    details,
    formal,
    grays,
    draft,
    deletedDraft,
  };
  return { config, texts, isUnnoted };
}
