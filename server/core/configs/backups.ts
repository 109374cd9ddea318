import { isDeepStrictEqual } from 'node:util';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { exists, hasRelease, type Author, type StoredConfig } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { BackupReader } from '../../storage/embedded/backup-reader.ts';
import type { Backup, BackupReason } from '../../storage/embedded/backups.ts';
import type { DataFiles } from '../../storage/embedded/data-files.ts';
import type { LocalBackups, Storage } from '../../storage/storage.ts';
import { checkWriteSize } from '../../storage/embedded/write-queue.ts';
import type { Changes } from '../changes.ts';
import type { Transaction } from '../collection.ts';
import type { Plans } from '../plans/plans.ts';
import type { Configs } from './configs.ts';
import type { Drafts } from './drafts.ts';
import type { ConfigEditor } from './editor.ts';
import type { Edits } from './edits.ts';
import { namespaceCollection, type Namespace, type Namespaces } from './namespaces.ts';
import { putBack, sameDetails, sameRelease } from './put-back.ts';

export type { Backup };

export interface RestoreRow extends ConfigKey {
  readonly outcome: 'created' | 'changed' | 'deleted';
}

export interface RestorePreview {
  /** For `restore`. */
  readonly id: string;
  readonly counts: Record<RestoreRow['outcome'] | 'unchanged', number>;
  /** Every config that the restore writes. */
  readonly configs: RestoreRow[];
  /** The ids of the namespaces that it brings back. */
  readonly namespaces: string[];
}

interface Parts {
  readonly configs: Configs;
  readonly namespaces: Namespaces;
  readonly drafts: Drafts;
  readonly edits: Edits;
  readonly plans: Plans;
  readonly changes: Changes;
}

/** Backups of a running server. A restore is an ordinary change: listeners hear of it and history keeps it. */
export class Backups {
  constructor(
    private readonly store: Storage,
    private readonly core: Parts,
  ) {}

  /** Newest first; none for a server in memory. */
  async list(): Promise<Backup[]> {
    return (await this.store.localBackups?.files?.backups()) ?? [];
  }

  /** A person's backup, which stays until it is removed. */
  take(): Promise<Backup> {
    return this.backUp('manual');
  }

  async remove(name: string): Promise<void> {
    await this.files().removeBackup(name);
    this.core.changes.mark('storage');
  }

  /** Saves what the server holds as a new data folder, after its own was deleted or replaced. */
  async rescue(folder: string): Promise<void> {
    await this.local().rescue(folder);
  }

  /** Plans to make every config's releases what they were. Drafts, settings and history stay as they are now. */
  async preview(name: string, author: Author): Promise<RestorePreview> {
    return this.local().aheadOfUpkeep(async () => {
      const backup = await this.files().readBackup(name);
      return this.plan(backup, author).finally(() => backup.close());
    });
  }

  /**
   * Writes exactly the configs of a preview, unless one of them has changed since. `undo` is for `Plans.undo`.
   * `backupBefore` holds the replaced state, and so outlasts a restart.
   */
  async restore(previewId: string): Promise<{ undo: string; backupBefore: string }> {
    const { name } = await this.backUp('before-restore');
    try {
      return { ...(await this.core.plans.confirm(previewId)), backupBefore: name };
    } catch (error) {
      // The caller must hear why the restore failed, and a backup that is left over does no harm.
      await this.remove(name).catch(() => undefined);
      throw error;
    }
  }

  private async plan(backup: BackupReader, author: Author): Promise<RestorePreview> {
    const { edits, namespaces } = this.core;
    const { differences, unchanged } = await this.compare(backup);
    const backedUp = backup.documents.in(namespaceCollection).values() as Iterable<Namespace>;
    const missing = [...backedUp].filter(({ id }) => !namespaces.get(id));
    const keys = differences.map(({ key }) => key);
    const putAllBack = (editor: ConfigEditor): Promise<unknown> =>
      inSlices(differences, ({ key, was }) => {
        putBack(editor, key, was, (content) => backup.contents.text(content));
        checkWriteSize(editor.transaction.addedBytes);
      });
    const { id, plan } = await edits.preview(keys, putAllBack, { author, ...this.bringingBack(missing, keys) });

    const counts = { created: 0, changed: 0, deleted: 0, unchanged };
    const configs = plan.map(({ target, seen, wanted }): RestoreRow => {
      const outcome = !hasRelease(seen) ? 'created' : hasRelease(wanted) ? 'changed' : 'deleted';
      counts[outcome]++;
      return { ...keyOf(target), outcome };
    });
    return { id, counts, configs, namespaces: missing.map((namespace) => namespace.id) };
  }

  /** Covers each config that has a release now, or had one in the backup. */
  private async compare(
    backup: BackupReader,
  ): Promise<{ differences: { key: ConfigKey; was?: StoredConfig }[]; unchanged: number }> {
    const { configs } = this.core;
    const differences: { key: ConfigKey; was?: StoredConfig }[] = [];
    const backedUpIds = new Set<number>();
    let unchanged = 0;
    await inSlices(backup.configs(), (was) => {
      if (!hasRelease(was)) return;
      const is = configs.get(was);
      if (is) backedUpIds.add(is.id);
      if (is && sameConfig(is, was)) unchanged++;
      else differences.push({ key: keyOf(was), was });
    });
    // By name too, because one that was missing above may have been published during a pause.
    const differing = new Set(differences.map(({ key }) => keyId(key)));
    await inSlices(configs.all(), (is) => {
      if (hasRelease(is) && !backedUpIds.has(is.id) && !differing.has(keyId(is))) differences.push({ key: keyOf(is) });
    });
    return { differences, unchanged };
  }

  /** The restore creates these namespaces. Its undo removes those that nobody has used or renamed since. */
  private bringingBack(
    missing: readonly Namespace[],
    restored: readonly ConfigKey[],
  ): Record<'onConfirm' | 'onUndo', (transaction: Transaction) => void> {
    let created: Namespace[] = [];
    return {
      onConfirm: (transaction) => {
        created = missing.filter(({ id }) => transaction.document(namespaceCollection, id) === undefined);
        for (const { id, name, description } of created)
          this.core.namespaces.ensure(transaction, id, name, description);
      },
      onUndo: (transaction) => {
        if (created.length === 0) return;
        const undone = new Set(restored.map(keyId));
        const staying = transaction.configs().filter((one) => exists(one) && (one.draft ?? !undone.has(keyId(one))));
        const used = new Set(staying.map(({ namespace }) => namespace));
        for (const namespace of created) {
          const untouched = isDeepStrictEqual(transaction.document(namespaceCollection, namespace.id), namespace);
          if (untouched && !used.has(namespace.id))
            transaction.putDocument(namespaceCollection, namespace.id, undefined);
        }
      },
    };
  }

  private async backUp(reason: BackupReason): Promise<Backup> {
    await this.core.drafts.flush();
    const backup = await this.local().backUp(reason);
    if (!backup) throw noBackupsInMemory();
    this.core.changes.mark('storage');
    return backup;
  }

  private files(): DataFiles {
    const { files } = this.local();
    if (files) return files;
    throw noBackupsInMemory();
  }

  private local(): LocalBackups {
    if (this.store.localBackups) return this.store.localBackups;
    throw new ConfdeskError('invalid', say('storage.no-backups-on-mysql'));
  }
}

function noBackupsInMemory(): ConfdeskError {
  return new ConfdeskError('invalid', say('storage.no-backups-in-memory'));
}

/** Whether they have the same releases and details. Drafts, times and authors do not count. */
function sameConfig(a: StoredConfig, b: StoredConfig): boolean {
  return (
    sameRelease(a.formal, b.formal) &&
    sameDetails(a.details, b.details) &&
    a.grays.length === b.grays.length &&
    a.grays.every((gray, index) => sameRelease(gray, b.grays[index]))
  );
}
