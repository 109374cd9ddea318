import { defaultNamespace, keyId, type ConfigKey } from '../../model/config-key.ts';
import { releaseIn, type ContentRef, type GrayTarget, type Revision, type StoredConfig } from '../../model/config.ts';
import { nacosRuleOf } from '../../model/nacos-gray.ts';
import { md5Of } from '../../runtime/md5.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { ConfigEffect, ForgetEffect } from '../effects.ts';
import { detailsOfRow, grayOfRow, tagsOf } from './compose.ts';
import { changedReleases, draftsOf, revisionFor, type Copy, type UnnotedChange } from './copy.ts';
import { historyValues, keyValues, releaseValues, type Shown } from './row-values.ts';
import {
  digestsFor,
  matching,
  slotOf,
  twinUser,
  type FoundConfigs,
  type Note,
  type ReleaseRow,
  type ReleaseTable,
  type RowId,
} from './rows.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';
import { insert, literal, remove, type Values } from './sql-text.ts';

interface Changed {
  config: StoredConfig;
  /** The releases that were published or deleted, by gray name. */
  readonly releases: Map<string | undefined, GrayTarget | undefined>;
  /** What is written to `config_info`, by tenant. */
  readonly formalValues: Map<string | null, Values>;
  history: { readonly revision: Revision; readonly shown: Shown; readonly tenant?: string }[];
}

interface TableChanges {
  readonly inserted: Values[];
  readonly updated: Values[];
  readonly deleted: RowId[];
}

/** Turns the effects of one transaction into rows. A release that changes twice is written once, with both steps in the history. */
export class ConfigWriter {
  /** By `keyId`. */
  readonly changed = new Map<string, Changed>();
  readonly erased: ConfigKey[] = [];
  /** The configs that `releaseStatements` gives a new row, by `keyId`. */
  readonly gainingRows = new Set<string>();
  /** By `keyId`, once `dependentStatements` has run. */
  readonly plainRows = new Map<string, ReleaseRow[] | undefined>();
  private readonly digestOf: (values: Values, tags: string) => number;
  private readonly retagged: StoredConfig[] = [];
  private readonly texts = new Map<string, string>();

  /** `found` has the rows of every key that is written. */
  constructor(
    private readonly schema: Schema,
    private readonly copy: Copy,
    readonly found: FoundConfigs,
  ) {
    this.digestOf = digestsFor(schema);
  }

  /** Notes someone else's change. Text that it replaced without a history row, as an edit by hand does, gets one. */
  async adopt(session: Session, { previous, config }: UnnotedChange): Promise<void> {
    const changed = this.entryFor(config);
    for (const change of changedReleases(previous, config)) {
      const { before } = change;
      const revision = revisionFor(change, config);
      if (!previous || !before || !revision || !this.copy.texts.has(before)) continue;
      const kept = await session.rows(`SELECT 1 FROM his_config_info WHERE md5 = ${literal(before.md5)}
        AND op_type <> 'I' AND ${matching(this.schema, 'his_config_info', [config])} LIMIT 1`);
      if (kept.length > 0) continue;
      const shown = { ...before, text: this.textOf(before), details: previous.details, gray: revision.gray };
      changed.history.push({ revision: { ...revision, at: Date.now() }, shown });
    }
  }

  add(effect: ConfigEffect | ForgetEffect): void {
    if (effect.op === 'forget') {
      this.erased.push(effect.key);
      const changed = this.changed.get(keyId(effect.key));
      if (changed) changed.history = [];
      return;
    }
    const { config, revision, text } = effect;
    const id = keyId(config);
    const before = this.changed.get(id)?.config ?? this.copy.configs.get(id);
    const changed = this.entryFor(config);
    const written = revision ?? config.draft;
    if (written && text !== undefined) this.texts.set(written.hash, text);
    if (!revision) return;
    const replaced = revision.action === 'create' ? undefined : releaseIn(before, revision.gray);
    const { md5, encryptedDataKey } = replaced ?? revision;
    const details = replaced && before ? before.details : revision.details;
    const gray = revision.gray && replaced ? before?.grays.find((each) => each === replaced) : revision.gray;
    const shown = { md5, encryptedDataKey, text: this.textOf(replaced ?? revision), details, gray };
    if (!revision.gray && !changed.releases.has(undefined)) this.keepDifferingTwins(changed, revision, shown);
    changed.releases.set(revision.gray?.name, revision.gray);
    changed.history.push({ revision, shown });
  }

  /** The id of the config's row in `config_info`, or 0. A new row must be in `found` by now. */
  rowIdOf(config: StoredConfig): number {
    const rows = this.formalRows(keyId(config));
    return config.formal ? Number((rows.find((row) => row.src_user !== twinUser) ?? rows[0])?.id ?? 0) : 0;
  }

  /**
   * The config's rows as the statements leave them, if they publish its formal release and it has no other. Of the
   * details only the tags are brought up to date, because the next write reads no others.
   */
  private plainRowsOf(id: string, { config, formalValues }: Changed): ReleaseRow[] | undefined {
    if (!config.formal || config.grays.length > 0) return undefined;
    const tags = tagsOf(config.details).join();
    const written: ReleaseRow[] = [];
    for (const row of this.found.get(id)?.rows ?? []) {
      const values = row.table === 'config_info' && formalValues.get(row.tenant_id);
      if (!values) return undefined;
      written.push({ ...row, content: values.content as string, tags, digest: this.digestOf(values, tags) });
    }
    return written;
  }

  async releaseStatements(): Promise<string[]> {
    const tables = new Map<ReleaseTable, TableChanges>();
    const staleTags: RowId[] = [];
    await inSlices(this.changed, ([id, { config, releases }]) => {
      const tags = config.formal ? tagsOf(config.details).join() : '';
      const formalRows = this.formalRows(id);
      let gains = false;
      for (const gray of releases.values()) gains = this.planRelease(tables, config, gray) || gains;
      if (gains) this.gainingRows.add(id);
      if (!releases.has(undefined) || (!gains && formalRows.every((row) => (row.tags ?? '') === tags))) return;
      staleTags.push(...formalRows.map((row) => row.id));
      if (tags !== '') this.retagged.push(config);
    });
    const statements = remove('config_tags_relation', 'id', staleTags);
    for (const [table, { inserted, updated, deleted }] of tables) {
      // A new row is never an upsert, which would replace a row whose name the collation takes for the same.
      statements.push(...remove(table, 'id', deleted), ...insert(table, updated, true), ...insert(table, inserted));
    }
    return statements;
  }

  /** Tags, history and notes. They name rows by id, so new rows must be in `found` by now. */
  async dependentStatements(): Promise<string[]> {
    await inSlices(this.changed, ([id, changed]) => this.plainRows.set(id, this.plainRowsOf(id, changed)));
    const tags = this.retagged.flatMap((config) => this.tagValues(config));
    return [
      ...insert('config_tags_relation', tags),
      ...this.erased.map((key) => this.eraseHistory(key)),
      ...(await this.historyAndNotes()),
    ];
  }

  private entryFor(config: StoredConfig): Changed {
    const id = keyId(config);
    const changed: Changed = this.changed.get(id) ?? {
      config,
      releases: new Map(),
      formalValues: new Map(),
      history: [],
    };
    changed.config = config;
    this.changed.set(id, changed);
    return changed;
  }

  private textOf(content: ContentRef): string {
    return this.texts.get(content.hash) ?? this.copy.texts.text(content);
  }

  private formalRows(id: string): ReleaseRow[] {
    return this.found.get(id)?.rows.filter((row) => row.table === 'config_info') ?? [];
  }

  private tenantsFor({ namespace }: ConfigKey): readonly string[] {
    return namespace === defaultNamespace ? this.copy.defaultTenants : [namespace];
  }

  /** Both twins are about to be replaced, so the one that was not served gets a history row of its own. */
  private keepDifferingTwins(changed: Changed, revision: Revision, served: Shown): void {
    for (const row of this.formalRows(keyId(changed.config))) {
      if (row.content === served.text) continue;
      const content = { text: row.content, md5: md5Of(row.content), encryptedDataKey: row.encrypted_data_key ?? '' };
      const shown = { ...content, details: detailsOfRow(row), gray: undefined };
      changed.history.push({ revision: { ...revision, action: 'update' }, shown, tenant: row.tenant_id ?? '' });
    }
  }

  /** Changes every row that the release has, twins included. Says whether it gains one. */
  private planRelease(
    tables: Map<ReleaseTable, TableChanges>,
    config: StoredConfig,
    gray: GrayTarget | undefined,
  ): boolean {
    const changesOf = (table: ReleaseTable): TableChanges => {
      const changes = tables.get(table) ?? { inserted: [], updated: [], deleted: [] };
      tables.set(table, changes);
      return changes;
    };
    const id = keyId(config);
    const rows = gray
      ? (this.found.get(id)?.rows ?? []).filter((row) => grayOfRow(row)?.name === gray.name)
      : this.formalRows(id);
    const release = releaseIn(config, gray);
    const content = release && {
      md5: release.md5,
      encryptedDataKey: release.encryptedDataKey,
      text: this.textOf(release),
    };
    const wanted = content ? releaseValues(this.schema, config, content, gray) : [];
    for (const row of rows)
      if (!wanted.some(([table]) => table === row.table)) changesOf(row.table).deleted.push(row.id);
    const tenants = this.tenantsFor(config);
    let gains = false;
    for (const [table, all] of wanted) {
      const values = this.schema.known(table, all);
      const under = (tenant: string | null, more: Values): Values => {
        const src_user = tenants.length > 1 && !tenant ? twinUser : (values.src_user ?? '');
        const row = { ...values, tenant_id: tenant, src_user, ...more };
        if (table === 'config_info') this.changed.get(id)?.formalValues.set(tenant, row);
        return row;
      };
      const own = rows.filter((row) => row.table === table);
      for (const row of own) changesOf(table).updated.push(under(row.tenant_id, { id: row.id }));
      for (const tenant of tenants.filter((each) => !own.some((row) => (row.tenant_id ?? '') === each))) {
        changesOf(table).inserted.push(under(tenant, { gmt_create: { sql: 'NOW()' } }));
        gains = true;
      }
    }
    return gains;
  }

  private tagValues(config: StoredConfig): Values[] {
    return this.formalRows(keyId(config)).flatMap(({ id, tenant_id }) =>
      tagsOf(config.details).map((tag) => ({ id, tag_name: tag, ...keyValues(config, tenant_id ?? '') })),
    );
  }

  private eraseHistory(key: ConfigKey): string {
    const exactly = (column: string, value: string): string =>
      `CAST(CONVERT(${column} USING utf8mb4) AS BINARY) = CAST(${literal(value)} AS BINARY)`;
    const names = [exactly('data_id', key.dataId), exactly('group_id', key.group)];
    if (key.namespace !== defaultNamespace) names.push(exactly('tenant_id', key.namespace));
    return `DELETE FROM his_config_info WHERE ${[matching(this.schema, 'his_config_info', [key]), ...names].join(' AND ')}`;
  }

  private async historyAndNotes(): Promise<string[]> {
    // Before 2.5, Nacos would take a gray release's row for a version of the formal one.
    const keepsGrays = this.schema.has('his_config_info', 'publish_type');
    const [history, notes]: [Values[], Values[]] = [[], []];
    await inSlices(this.changed, ([id, { config, history: steps }]) => {
      const rowId = this.formalRows(id)[0]?.id ?? 0;
      for (const { revision, shown, tenant = this.tenantsFor(config)[0] ?? '' } of steps) {
        if (shown.gray && !keepsGrays) continue;
        const values = historyValues(config, revision.action === 'create' ? 0 : rowId, tenant, revision, shown);
        history.push(this.schema.known('his_config_info', values));
      }
      const own = [...config.grays.filter((gray) => !nacosRuleOf(gray)), ...draftsOf(config)];
      const note: Note = { config, texts: Object.fromEntries(own.map((each) => [each.hash, this.textOf(each)])) };
      notes.push({ slot: slotOf(id), json: JSON.stringify(note) });
    });
    return [...insert('his_config_info', history), ...insert('confdesk_configs', notes, true)];
  }
}
