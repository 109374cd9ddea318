/**
 * A config's history, from `his_config_info`. That table can be far larger than memory, so a history is read when it
 * is asked for. Nacos's row for an update holds the content that was replaced, so the content that an update published
 * is in the next row, or still live.
 */
import { LRUCache } from 'lru-cache';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import {
  liveReleases,
  type GrayRelease,
  type Release,
  type Revision,
  type StoredConfig,
  type StoredRevision,
} from '../../model/config.ts';
import { parseNacosGray } from '../../model/nacos-gray.ts';
import { describeContent } from '../content-ref.ts';
import { authorOfRow, detailsOfRow, millisecondsOf } from './compose.ts';
import { revisionFor, type Copy } from './copy.ts';
import type { OwnHistory } from './row-values.ts';
import { keyOfRow, matching, readConfigs, twinUser, type KeyColumns, type RowId } from './rows.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';
import { list, literal } from './sql-text.ts';

/** The newest versions of one config that are shown. Older ones stay in the table. */
const shown = { rows: 1000, bytes: 48 * 1024 * 1024 };
const heldRevisions = 100_000;

interface HistoryRow extends KeyColumns {
  readonly nid: RowId;
  readonly content: string;
  readonly op_type: string | null;
  readonly at: number | string;
  readonly app_name: string | null;
  readonly src_user: string | null;
  readonly src_ip: string | null;
  readonly encrypted_data_key?: string | null;
  readonly publish_type?: string | null;
  readonly ext_info?: string | null;
}

type State = Pick<Revision, 'hash' | 'md5' | 'size' | 'encryptedDataKey' | 'details' | 'gray'>;
/** An update has no `state` until the row after it, or the live release, gives it one. */
type Step = Pick<StoredRevision, 'id' | 'action' | 'at' | 'author'> & {
  grayName: string | undefined;
  state?: State;
  stepsBack?: number;
};

export class History {
  private readonly byId = new Map<number, StoredRevision>();
  /** Newest first, by the config's id. */
  private readonly held = new LRUCache<number, readonly StoredRevision[]>({
    maxSize: heldRevisions,
    sizeCalculation: (revisions) => revisions.length + 1,
    dispose: (revisions) => revisions.forEach(({ id }) => this.byId.delete(id)),
  });

  /** The config's version when its history was read. */
  private readonly readAt = new WeakMap<readonly StoredRevision[], number>();

  constructor(private readonly copy: Copy) {}

  of(configId: number, limit = Infinity, offset = 0): StoredRevision[] {
    return this.held.get(configId)?.slice(offset, offset + limit) ?? [];
  }

  /** For a history that has not been read since the last change, the number of changes that the config is known to have had. */
  count(configId: number): number {
    const config = this.copy.byId(configId);
    const revisions = this.held.get(configId);
    return revisions && this.readAt.get(revisions) === config?.version
      ? revisions.length
      : (config?.revisionCount ?? 0);
  }

  get(id: number): StoredRevision | undefined {
    return this.byId.get(id);
  }

  forgetAll(): void {
    this.held.clear();
  }

  async load(session: Session, schema: Schema, key: ConfigKey): Promise<void> {
    const { copy } = this;
    await copy.absorb(await readConfigs(session, schema, [keyId(key)]));
    const steps = this.stepsOf(await readRows(session, schema, key));
    const config = copy.configs.get(keyId(key)) ?? this.deletedConfig(key, steps);
    if (!config) return;
    for (const [index, release] of liveReleases(config).entries()) {
      const live = revisionFor({ before: undefined, after: release }, config);
      const id = -2 * (config.id * 16 + index) - 1;
      if (live) settle(steps, live, { id, action: 'create', at: release.publishedAt, author: config.author });
    }
    const revisions: StoredRevision[] = [];
    for (const { state, stepsBack, grayName, ...step } of steps) {
      const ordinal = revisions.length + 1;
      const restoredFrom = stepsBack !== undefined && stepsBack < ordinal ? ordinal - stepsBack : undefined;
      if (state) revisions.push({ ...state, ...step, configId: config.id, ordinal, restoredFrom });
    }
    this.held.set(config.id, revisions.reverse());
    this.readAt.set(revisions, config.version);
    for (const revision of revisions) this.byId.set(revision.id, revision);
    const numbered = renumbered(config, revisions);
    if (numbered !== copy.configs.get(keyId(key))) copy.put(numbered, () => undefined);
  }

  private stepsOf(rows: readonly HistoryRow[]): Step[] {
    const steps: Step[] = [];
    for (const row of rows) {
      const { confdesk, gray_rule, config_tags, ...columns } = parseExtInfo(row.ext_info);
      const gray = confdesk?.gray ?? parseNacosGray(gray_rule ?? '');
      if (row.publish_type === 'gray' && !gray) continue;
      const content = describeContent(row.content);
      this.copy.texts.remember(content, row.content);
      const details = detailsOfRow({ ...columns, data_id: row.data_id, app_name: row.app_name, tags: config_tags });
      const state = { ...content, encryptedDataKey: row.encrypted_data_key ?? '', details, gray };
      const [id, at, found] = [Number(row.nid), millisecondsOf(row.at), authorOfRow(row)];
      const step = {
        id,
        at,
        author: { ...found, via: confdesk?.via ?? found.via },
        stepsBack: confdesk?.stepsBack,
        grayName: gray?.name,
      };
      const type = row.op_type?.trim();
      if (type !== 'I') settle(steps, state, { id: -2 * id, action: 'create', at, author: { via: found.via } });
      if (type === 'U') steps.push({ ...step, action: 'update' });
      else steps.push({ ...step, action: type === 'I' ? 'create' : 'delete', state });
    }
    return steps;
  }

  /** For a config that a Nacos deleted before this node knew it. */
  private deletedConfig(key: ConfigKey, steps: readonly Step[]): StoredConfig | undefined {
    const last = steps.findLast(({ state }) => state);
    if (!last?.state) return undefined;
    const { at, author, state } = last;
    const times = { version: at, createdAt: at, modifiedAt: at };
    return {
      ...keyOf(key),
      ...times,
      id: this.copy.newConfigId(),
      rowId: 0,
      revisionCount: 0,
      author,
      details: state.details,
      grays: [],
    };
  }
}

/** Records that a release had this state after the steps so far. If none of them explains that, `otherwise` is added. */
function settle(steps: Step[], state: State, otherwise: Omit<Step, 'grayName'>): void {
  const grayName = state.gray?.name;
  const last = steps.findLast((step) => step.grayName === grayName);
  const isLive = last !== undefined && last.action !== 'delete';
  if (isLive && (last.state?.hash ?? state.hash) === state.hash) last.state ??= state;
  else steps.push({ ...otherwise, action: isLive ? 'update' : 'create', state, grayName });
}

/** Gives the live releases the numbers that they have in this history. */
function renumbered(config: StoredConfig, newestFirst: readonly Revision[]): StoredConfig {
  const numbered = <Live extends Release | GrayRelease>(release: Live, name?: string): Live => {
    const ordinal = newestFirst.find(({ gray }) => gray?.name === name)?.ordinal ?? release.ordinal;
    return ordinal === release.ordinal ? release : { ...release, ordinal };
  };
  const formal = config.formal && numbered(config.formal);
  const grays = config.grays.map((gray) => numbered(gray, gray.name));
  // A config whose history was erased has still existed.
  const revisionCount = newestFirst.length || config.revisionCount;
  const isSame = formal === config.formal && grays.every((gray, at) => gray === config.grays[at]);
  return isSame && revisionCount === config.revisionCount ? config : { ...config, formal, grays, revisionCount };
}

type ExtInfo = Partial<
  Record<'gray_rule' | 'config_tags' | 'type' | 'c_desc' | 'c_use' | 'effect' | 'c_schema', string>
>;

function parseExtInfo(json: string | null | undefined): ExtInfo & { confdesk?: OwnHistory } {
  try {
    return (JSON.parse(json ?? '{}') as ExtInfo | null) ?? {};
  } catch {
    return {};
  }
}

/** Oldest first. */
async function readRows(session: Session, schema: Schema, key: ConfigKey): Promise<HistoryRow[]> {
  const listed = await session.rows<
    KeyColumns & { nid: RowId; bytes: number }
  >(`SELECT nid, data_id, group_id, tenant_id,
    LENGTH(content) AS bytes FROM his_config_info WHERE ${matching(schema, 'his_config_info', [key])}
    AND NOT src_user <=> ${literal(twinUser)} ORDER BY nid DESC LIMIT ${shown.rows}`);
  let bytes = 0;
  const wanted = listed.filter((row) => keyId(keyOfRow(row)) === keyId(key) && (bytes += row.bytes) <= shown.bytes);
  if (wanted.length === 0) return [];
  return session.rows(`SELECT h.*, UNIX_TIMESTAMP(gmt_modified) AS at FROM his_config_info h
    WHERE nid IN ${list(wanted.map(({ nid }) => nid))} ORDER BY nid`);
}
