import type { Details } from '../../model/config-details.ts';
import { keyId, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import {
  exactly,
  exists,
  hasRelease,
  type Author,
  type ContentRef,
  type GrayRelease,
  type StoredConfig,
  type StoredRevision,
} from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import type { Transaction } from '../collection.ts';
import { ConfigEditor, type Publication } from './editor.ts';
import type { Namespaces } from './namespaces.ts';

/** A saved publish, delete or gray change. Drafts are not announced. */
export interface ConfigChange {
  readonly config: StoredConfig;
  readonly previous: StoredConfig | undefined;
  readonly revision: Omit<StoredRevision, 'id' | 'configId'>;
  /** `performance.now()` when the write was accepted. */
  readonly acceptedAt: number;
}

/** Configs as the console and every protocol see them. Reads are synchronous; writes resolve once on disk. */
export class Configs {
  constructor(
    private readonly store: Storage,
    private readonly namespaces: Namespaces,
    changes: Changes,
  ) {
    store.onCommit(({ effect }) => {
      if (effect.op !== 'document') changes.mark('configs');
    });
  }

  /** Also finds a deleted config, which has a version and a history but no release. */
  get(key: ConfigKey): StoredConfig | undefined {
    return this.byKeyId(keyId(key));
  }

  byKeyId(id: string): StoredConfig | undefined {
    return this.store.state.configs.get(id);
  }

  /** No deleted config that clean-up has dropped had a higher version. */
  get versionFloor(): number {
    return this.store.state.versionFloor;
  }

  /** Deleted configs included, oldest first. */
  all(): Iterable<StoredConfig> {
    return this.store.state.configs.values();
  }

  /** Those with a release or a draft, in one namespace or in all. */
  list(namespace?: string): StoredConfig[] {
    return [...this.all()].filter((config) => exists(config) && (namespace ?? config.namespace) === config.namespace);
  }

  /** The text of a release, draft or revision. Read it before any `await`, since history clean-up may remove it. */
  text(content: ContentRef): string {
    return this.store.state.contents.text(content);
  }

  /** Call it before reading or restoring history, which a database gives only when asked, and never within an edit. */
  async loadHistory(keys: readonly ConfigKey[]): Promise<void> {
    if (this.store.loadHistory) for (const key of keys) await this.store.loadHistory(key);
  }

  /** Newest first. */
  history(key: ConfigKey, limit?: number, offset?: number): StoredRevision[] {
    const config = this.get(key);
    return config ? this.store.state.revisions.of(config.id, limit, offset) : [];
  }

  historyLength(key: ConfigKey): number {
    const config = this.get(key);
    return config ? this.store.state.revisions.count(config.id) : 0;
  }

  revision(id: number): StoredRevision | undefined {
    return this.store.state.revisions.get(id);
  }

  /** Saves all that `work` does, or nothing. `work` must be synchronous. */
  edit<Result>(author: Author, work: (editor: ConfigEditor) => Result): Promise<Result> {
    return this.store.write((transaction) => work(this.editorFor(transaction, author)));
  }

  /** As `edit`, for work that pauses between its many steps. Other writes wait for it, so it must not await one. */
  editInSlices<Result>(author: Author, work: (editor: ConfigEditor) => Promise<Result>): Promise<Result> {
    return this.store.writeInSlices((transaction) => work(this.editorFor(transaction, author)));
  }

  /** As `editInSlices`, but nothing is saved. */
  dryRun<Result>(author: Author, work: (editor: ConfigEditor) => Promise<Result>): Promise<Result> {
    return this.store.dryRun((transaction) => work(this.editorFor(transaction, author)));
  }

  publish(publication: Publication, author: Author): Promise<StoredConfig> {
    return this.edit(author, (editor) => editor.publish(publication));
  }

  remove(key: ConfigKey, author: Author): Promise<boolean> {
    return this.edit(author, (editor) => editor.remove(key));
  }

  /** Returns a saved gray release, so that its text can be read. Refuses if a pending write has changed it. */
  grayWithin(editor: ConfigEditor, key: ConfigKey, name: string): GrayRelease {
    const gray = this.get(key)?.grays.find((candidate) => candidate.name === name);
    if (!gray) throw new ConfdeskError('not-found', say('configs.no-gray', { key: sayKey(key), name }));
    if (!editor.get(key)?.grays.includes(gray))
      throw new ConfdeskError('conflict', say('configs.gray-changed', { name }));
    return gray;
  }

  /** Makes a gray release the formal one in a single step, so that its clients never see the old content. */
  promoteGray(key: ConfigKey, name: string, author: Author): Promise<StoredConfig> {
    return this.edit(author, (editor) => this.promoteWithin(editor, key, name));
  }

  promoteWithin(editor: ConfigEditor, key: ConfigKey, name: string): StoredConfig {
    const gray = this.grayWithin(editor, key, name);
    const config = editor.publish({ ...keyOf(key), content: this.text(gray), encryptedDataKey: gray.encryptedDataKey });
    editor.stopGray(key, name);
    return editor.get(key) ?? config;
  }

  revisionOf(key: ConfigKey, revisionId: number): StoredRevision {
    const revision = this.revision(revisionId);
    if (revision && revision.configId === this.get(key)?.id) return revision;
    throw new ConfdeskError('not-found', say('configs.no-version', { key: sayKey(key), id: revisionId }));
  }

  /** Publishes an earlier version again, with its type and description. It also brings back a deleted config. */
  async restore(key: ConfigKey, revisionId: number, author: Author, expectedMd5?: string): Promise<StoredConfig> {
    await this.loadHistory([key]);
    return this.edit(author, (editor) => this.restoreWithin(editor, key, revisionId, expectedMd5));
  }

  restoreWithin(editor: ConfigEditor, key: ConfigKey, revisionId: number, expectedMd5?: string): StoredConfig {
    const revision = this.revisionOf(key, revisionId);
    const { encryptedDataKey, gray } = revision;
    const details = exactly(revision.details);
    return editor.publish({
      ...keyOf(key),
      content: this.text(revision),
      details,
      encryptedDataKey,
      gray,
      expectedMd5,
      restoredFrom: revision.ordinal,
    });
  }

  /** Whether it has no release, and a version or a deleted draft to bring back. */
  isRestorable(config: StoredConfig): boolean {
    return !hasRelease(config) && ((config.deletedDraft && !config.draft) || this.historyLength(config) > 0);
  }

  /** Brings deleted configs back as they were last, with their drafts, and returns how many. A newer draft stays. */
  async undeleteWithin(editor: ConfigEditor, keys: readonly ConfigKey[]): Promise<number> {
    let count = 0;
    await inSlices(keys, (key) => {
      const config = editor.get(key);
      if (!config || !this.isRestorable(config)) return;
      const [last] = this.history(key, 1);
      const draft = config.draft ? undefined : config.deletedDraft;
      if (last) this.restoreWithin(editor, key, last.id);
      if (draft) editor.saveDraft(key, this.text(draft), draft.baseMd5, draft.details);
      count++;
    });
    return count;
  }

  /** Changes the type, description and the like. The content stays, so no listener is woken. */
  setDetailsWithin(editor: ConfigEditor, key: ConfigKey, details: Partial<Details>): void {
    const formal = this.get(key)?.formal;
    if (!formal) throw new ConfdeskError('not-found', say('configs.not-published', { key: sayKey(key) }));
    const { md5, encryptedDataKey } = formal;
    editor.publish({ ...keyOf(key), details, content: this.text(formal), encryptedDataKey, expectedMd5: md5 });
  }

  /** Listeners run before the write is acknowledged, and see the state after its whole batch. */
  onChange(listener: (change: ConfigChange) => void): void {
    this.store.onCommit(({ effect, previous, acceptedAt }) => {
      if (effect.op === 'config' && effect.revision) {
        listener({ config: effect.config, previous, revision: effect.revision, acceptedAt });
      }
    });
  }

  private editorFor(transaction: Transaction, author: Author): ConfigEditor {
    return new ConfigEditor(transaction, this.namespaces, author, this.store.now());
  }
}
