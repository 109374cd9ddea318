import type { Details } from '../../model/config-details.ts';
import { keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import {
  grayOrder,
  hasRelease,
  releaseIn,
  type Author,
  type GrayRelease,
  type GrayTarget,
  type Release,
  type StoredConfig,
  type Revision,
} from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { describeContent } from '../../storage/content-ref.ts';
import type { Transaction } from '../collection.ts';
import type { Namespaces } from './namespaces.ts';
import {
  checkContent,
  checkDataKey,
  checkDetails,
  checkGrayTarget,
  checkKey,
  checkText,
  maxGrayReleases,
} from './validation.ts';

export interface Publication extends ConfigKey {
  readonly content: string;
  /** A field that is left out keeps its value; an empty string clears it. */
  readonly details?: Partial<Details>;
  readonly encryptedDataKey?: string;
  /** Publishes a gray release instead of the formal one. */
  readonly gray?: GrayTarget;
  /** Compare-and-set: the MD5 of the release being replaced, or empty if there must be none. */
  readonly expectedMd5?: string;
  readonly restoredFrom?: Revision['restoredFrom'];
}

type Change = Pick<StoredConfig, 'createdAt' | 'details' | 'formal' | 'grays' | 'draft'>;

/** The rules of changing configs. All that one editor does is saved whole or not at all. */
export class ConfigEditor {
  constructor(
    readonly transaction: Transaction,
    private readonly namespaces: Namespaces,
    private readonly author: Author,
    private readonly now: number,
  ) {}

  /** Includes writes that are not saved yet, and deleted configs. */
  get(key: ConfigKey): StoredConfig | undefined {
    return this.transaction.config(key);
  }

  publish(publication: Publication): StoredConfig {
    const { content, gray, encryptedDataKey = '' } = publication;
    checkContent(content);
    checkDataKey(encryptedDataKey);
    if (gray) checkGrayTarget(gray);
    const current = this.getOrCreate(publication);
    const replaced = releaseIn(current, gray);
    expectMd5(current, replaced, publication.expectedMd5);

    const { hash, md5, size } = describeContent(content);
    const ordinal = current.revisionCount + 1;
    const release: Release = { hash, md5, size, encryptedDataKey, publishedAt: this.now, ordinal };
    const change: Change = {
      createdAt: hasRelease(current) ? current.createdAt : this.now,
      // Details belong to the formal release, which a gray publish must leave as it is.
      details: gray && current.formal ? current.details : mergeDetails(current.details, publication.details),
      formal: gray ? current.formal : release,
      grays: gray ? withGray(current, { ...release, ...targetOf(gray) }) : current.grays,
      draft: !gray && current.draft?.hash === hash ? undefined : current.draft,
    };
    return this.record(current, change, replaced ? 'update' : 'create', release, gray, publication);
  }

  /** Deletes the formal and all gray releases, and says whether there were any. A draft stays. */
  remove(key: ConfigKey, expectedMd5?: string): boolean {
    const before = this.get(key);
    expectMd5(key, before?.formal, expectedMd5);
    for (const { name } of before?.grays ?? []) this.stopGray(key, name);
    const current = this.get(key);
    if (current?.formal) this.record(current, { ...current, formal: undefined }, 'delete', current.formal);
    return this.get(key) !== before;
  }

  stopGray(key: ConfigKey, name: string): boolean {
    const current = this.get(key);
    const gray = current?.grays.find((candidate) => candidate.name === name);
    if (!current || !gray) return false;
    this.record(current, { ...current, grays: current.grays.filter((other) => other !== gray) }, 'delete', gray, gray);
    return true;
  }

  /** Keeps text that no client sees. Publishing that same text ends the draft. */
  saveDraft(key: ConfigKey, content: string, baseMd5: string, details?: Partial<Details>): StoredConfig {
    checkText(content);
    if (details) checkDetails(details);
    const draft = { ...describeContent(content), savedAt: this.now, baseMd5, via: this.author.via, details };
    const current = this.getOrCreate(key);
    const deletedDraft = current.deletedDraft?.hash === draft.hash ? undefined : current.deletedDraft;
    const config = { ...current, draft, deletedDraft };
    this.transaction.putConfig({ op: 'config', config, text: content });
    return config;
  }

  discardDraft(key: ConfigKey): void {
    const current = this.get(key);
    if (current?.draft) this.transaction.putConfig({ op: 'config', config: { ...current, draft: undefined } });
  }

  /** As `discardDraft`, but a config without a release keeps the text for Restore. */
  deleteDraft(key: ConfigKey): void {
    const current = this.get(key);
    if (!current?.draft) return;
    const deletedDraft = hasRelease(current) ? undefined : { ...current.draft, deletedAt: this.now };
    this.transaction.putConfig({ op: 'config', config: { ...current, draft: undefined, deletedDraft } });
  }

  /** Erases every version but the live ones, and a deleted draft, for good. */
  forgetHistory(key: ConfigKey): void {
    const current = this.get(key);
    if (current?.deletedDraft) {
      this.transaction.putConfig({ op: 'config', config: { ...current, deletedDraft: undefined } });
    }
    this.transaction.forgetHistory(keyOf(key));
  }

  private getOrCreate(key: ConfigKey): StoredConfig {
    const current = this.get(key);
    if (!current) checkKey(key);
    if (!current?.formal) this.namespaces.ensure(this.transaction, key.namespace);
    return (
      current ?? {
        id: this.transaction.newConfigId(),
        ...keyOf(key),
        version: 0,
        revisionCount: 0,
        createdAt: this.now,
        modifiedAt: this.now,
        author: this.author,
        details: { type: typeFromExtension(key.dataId) },
        formal: undefined,
        grays: [],
        draft: undefined,
      }
    );
  }

  private record(
    current: StoredConfig,
    { createdAt, details, formal, grays, draft }: Change,
    action: Revision['action'],
    release: Release,
    gray?: GrayTarget,
    publication?: Publication,
  ): StoredConfig {
    const { author, now } = this;
    const { hash, md5, size, encryptedDataKey } = release;
    const ordinal = current.revisionCount + 1;
    // Field by field, because a spread would take a twentieth of a publish's time.
    const config: StoredConfig = {
      id: current.id,
      namespace: current.namespace,
      group: current.group,
      dataId: current.dataId,
      // Polaris clients freeze on a version that falls, and the clock keeps it rising even if data is replaced.
      version: Math.max((current.version || this.transaction.versionFloor) + 1, now),
      revisionCount: ordinal,
      createdAt,
      modifiedAt: now,
      author,
      details,
      formal,
      grays,
      draft,
    };
    const revision: Revision = {
      ordinal,
      action,
      at: now,
      hash,
      md5,
      size,
      encryptedDataKey,
      author,
      details,
      gray: gray && targetOf(gray),
      restoredFrom: publication?.restoredFrom,
    };
    this.transaction.putConfig({ op: 'config', config, revision, text: publication?.content });
    return config;
  }
}

function targetOf({ name, priority, rule }: GrayTarget): GrayTarget {
  return { name, priority, rule };
}

function expectMd5(key: ConfigKey, release: Release | undefined, expected: string | undefined): void {
  const currentMd5 = release?.md5 ?? '';
  if (expected === undefined || expected === currentMd5) return;
  const what = expected === '' ? 'exists' : release ? 'changed-meanwhile' : 'deleted-meanwhile';
  throw new ConfdeskError('conflict', say(`configs.${what}`, { key: sayKey(key) }), { ...keyOf(key), currentMd5 });
}

function mergeDetails(current: Details, given: Partial<Details> | undefined): Details {
  if (!given) return current;
  let merged = current;
  for (const name in given) {
    const field = name as keyof Details;
    const value = given[field];
    if (value !== undefined && value !== (current[field] ?? '')) merged = { ...merged, [field]: value };
  }
  if (merged !== current) checkDetails(given);
  return merged;
}

function withGray(config: StoredConfig, gray: GrayRelease): GrayRelease[] {
  const others = config.grays.filter(({ name }) => name !== gray.name);
  if (others.length >= maxGrayReleases) {
    throw new ConfdeskError('invalid', say('configs.too-many-grays', { max: maxGrayReleases }), {
      field: 'gray',
      max: maxGrayReleases,
    });
  }
  return [...others, gray].sort(grayOrder);
}
