import { isDeepStrictEqual } from 'node:util';
import { defaultNamespace, keyId } from '../../model/config-key.ts';
import {
  exists,
  liveReleases,
  type ContentRef,
  type GrayRelease,
  type Release,
  type Revision,
  type StoredConfig,
} from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import { namespaceCollection } from '../collections.ts';
import type { DocumentEffect } from '../effects.ts';
import type { Commit } from '../storage.ts';
import { compose, isSameDetails, isSameRelease } from './compose.ts';
import { twinUser, type FoundConfigs, type ReleaseRow, type ReleaseTable, type RowId } from './rows.ts';
import { Texts } from './texts.ts';

const none: ReadonlyMap<string, unknown> = new Map();

/** `digest` is absent if this node has written the row and does not know its checksum. */
export interface KnownRow {
  readonly keyId: string;
  readonly digest: number | undefined;
}

/** A change that was found in Nacos's rows. */
export interface UnnotedChange {
  readonly previous: StoredConfig | undefined;
  readonly config: StoredConfig;
}

export const draftsOf = ({ draft, deletedDraft }: StoredConfig): ContentRef[] =>
  [draft, deletedDraft].filter((each) => each !== undefined);

export const contentsOf = (config: StoredConfig): readonly ContentRef[] => [
  ...liveReleases(config),
  ...draftsOf(config),
];

/** This node's copy of the database, from which it serves. */
export class Copy {
  /** By `keyId`, deleted configs included. */
  readonly configs = new Map<string, StoredConfig>();
  readonly texts = new Texts();
  readonly collections = new Map<string, Map<string, unknown>>();
  /** Rises with every change. */
  generation = 0;
  /** Set once the store is open. */
  onCommits: ((commits: readonly Commit[]) => void) | undefined;
  private readonly keyIdsById: string[] = [];
  private readonly rows = new Map<ReleaseTable, Map<RowId, KnownRow>>();
  private readonly seenTenants = { blank: false, named: false, twins: false };
  private lastId = 0;

  readonly newConfigId = (): number => ++this.lastId;

  /** How this database's Nacos spells the default namespace. History goes under the first. */
  get defaultTenants(): readonly string[] {
    const { blank, named, twins } = this.seenTenants;
    return twins ? [defaultNamespace, ''] : named && !blank ? [defaultNamespace] : [''];
  }

  byId(id: number): StoredConfig | undefined {
    return this.configs.get(this.keyIdsById[id] ?? '');
  }

  documents(collection: string): ReadonlyMap<string, unknown> {
    return this.collections.get(collection) ?? none;
  }

  rowsOf(table: ReleaseTable): Map<RowId, KnownRow> {
    let rows = this.rows.get(table);
    if (!rows) this.rows.set(table, (rows = new Map<RowId, KnownRow>()));
    return rows;
  }

  /** Returns what it replaces. `textOf` need only know new text. */
  put(config: StoredConfig, textOf: (hash: string) => string | undefined): StoredConfig | undefined {
    const id = keyId(config);
    const previous = this.configs.get(id);
    for (const content of contentsOf(config)) this.texts.retain(content, textOf(content.hash));
    if (previous) for (const content of contentsOf(previous)) this.texts.release(content);
    this.configs.set(id, config);
    this.keyIdsById[config.id] = id;
    this.generation++;
    return previous;
  }

  putDocument({ collection, id, value }: DocumentEffect): void {
    const documents = this.collections.get(collection) ?? new Map<string, unknown>();
    this.collections.set(collection, documents);
    if (value === undefined) documents.delete(id);
    else documents.set(id, value);
    this.generation++;
  }

  /** Takes in what was read, and announces what differs. */
  async absorb(found: FoundConfigs): Promise<UnnotedChange[]> {
    const unnoted: UnnotedChange[] = [];
    await inSlices(found, ([id, entry]) => {
      const previous = this.configs.get(id);
      if (!previous && !entry.note && entry.rows.length === 0) return;
      for (const row of entry.rows) this.noteRow(id, row);
      const { config, texts, isUnnoted } = compose(
        entry,
        previous,
        previous?.id ?? this.newConfigId(),
        this.texts.text,
      );
      if (isUnnoted) unnoted.push({ previous: entry.note?.config ?? previous, config });
      if (config === previous) return;
      this.put(config, (hash) => texts[hash]);
      const { namespace } = config;
      if (namespace !== defaultNamespace && exists(config) && !this.documents(namespaceCollection).has(namespace)) {
        this.absorbDocuments([
          { op: 'document', collection: namespaceCollection, id: namespace, value: unnamed(namespace) },
        ]);
      }
      this.onCommits?.(commitsBetween(previous, config));
    });
    return unnoted;
  }

  absorbDocuments(effects: readonly DocumentEffect[]): void {
    const changed = effects.filter(
      ({ collection, id, value }) => !isDeepStrictEqual(this.documents(collection).get(id), value),
    );
    for (const effect of changed) this.putDocument(effect);
    this.onCommits?.(changed.map((effect) => ({ effect, previous: undefined, acceptedAt: performance.now() })));
  }

  /** Replaces a whole collection. */
  absorbCollection(collection: string, values: ReadonlyMap<string, unknown>): void {
    const ids = new Set([...this.documents(collection).keys(), ...values.keys()]);
    this.absorbDocuments([...ids].map((id) => ({ op: 'document', collection, id, value: values.get(id) })));
  }

  /** Nacos lets configs have a tenant that `tenant_info` lacks. Such a namespace is listed under its id. */
  absorbNamespaces(listed: ReadonlyMap<string, unknown>): void {
    const all = new Map(listed);
    const unlisted = new Set([...this.documents(namespaceCollection).keys()].filter((id) => !listed.has(id)));
    for (const config of unlisted.size > 0 ? this.configs.values() : []) {
      if (exists(config) && unlisted.delete(config.namespace)) all.set(config.namespace, unnamed(config.namespace));
    }
    this.absorbCollection(namespaceCollection, all);
  }

  private noteRow(id: string, { table, id: rowId, digest, tenant_id, src_user }: ReleaseRow): void {
    this.rowsOf(table).set(rowId, { keyId: id, digest });
    if (src_user === twinUser) this.seenTenants.twins = true;
    if (!tenant_id) this.seenTenants.blank = true;
    else if (tenant_id === defaultNamespace) this.seenTenants.named = true;
  }
}

const unnamed = (id: string): object => ({ id, name: id, description: '' });

export interface ReleaseChange {
  readonly before: Release | GrayRelease | undefined;
  readonly after: Release | GrayRelease | undefined;
}

export function changedReleases(previous: StoredConfig | undefined, config: StoredConfig): ReleaseChange[] {
  const names = new Set([...(previous?.grays ?? []), ...config.grays].map(({ name }) => name));
  const named = (owner: StoredConfig | undefined, name: string): GrayRelease | undefined =>
    owner?.grays.find((gray) => gray.name === name);
  const grays = [...names].map((name) => ({ before: named(previous, name), after: named(config, name) }));
  const changes: ReleaseChange[] = [...grays, { before: previous?.formal, after: config.formal }];
  return changes.filter(({ before, after }) => !isSameRelease(before, after));
}

export function revisionFor({ before, after }: ReleaseChange, config: StoredConfig): Revision | undefined {
  const release = after ?? before;
  if (!release) return undefined;
  const { hash, md5, size, encryptedDataKey } = release;
  const gray = release as GrayRelease | { rule?: undefined };
  return {
    hash,
    md5,
    size,
    encryptedDataKey,
    ordinal: after?.ordinal ?? config.revisionCount,
    action: before ? (after ? 'update' : 'delete') : 'create',
    at: config.modifiedAt,
    author: config.author,
    details: config.details,
    gray: gray.rule && { name: gray.name, priority: gray.priority, rule: gray.rule },
  };
}

/** What listeners would have heard had this node made the change. */
function commitsBetween(previous: StoredConfig | undefined, config: StoredConfig): Commit[] {
  const changes = changedReleases(previous, config);
  // Polaris clients watch the version, which also rises when the same text is published again.
  if (
    changes.length === 0 &&
    previous &&
    (previous.version < config.version || !isSameDetails(previous.details, config.details))
  ) {
    changes.push({ before: previous.formal ?? previous.grays[0], after: config.formal ?? config.grays[0] });
  }
  const acceptedAt = performance.now();
  const revisions = changes.length > 0 ? changes.map((change) => revisionFor(change, config)) : [undefined];
  return revisions.map((revision) => ({ effect: { op: 'config', config, revision }, previous, acceptedAt }));
}
