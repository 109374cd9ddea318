import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { hasRelease, type Author, type StoredConfig } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Backup } from '../../storage/embedded/backups.ts';
import type { DataFiles } from '../../storage/embedded/data-files.ts';
import type { State } from '../../storage/embedded/state.ts';
import type { Store } from '../../storage/embedded/store.ts';
import type { Changes } from '../changes.ts';
import type { Configs } from './configs.ts';
import type { Drafts } from './drafts.ts';
import { namespaceCollection, type Namespace, type Namespaces } from './namespaces.ts';
import { putBack, sameDetails, sameRelease } from './put-back.ts';

export type { Backup };

export interface RestoreCounts {
  created: number;
  changed: number;
  deleted: number;
  unchanged: number;
}

/** Backups of a running server. A restore is an ordinary change: listeners hear of it and history keeps it. */
export class Backups {
  constructor(
    private readonly store: Store,
    private readonly configs: Configs,
    private readonly namespaces: Namespaces,
    private readonly drafts: Drafts,
    private readonly changes: Changes,
  ) {}

  /** Newest first; none for a server in memory. */
  async list(): Promise<Backup[]> {
    return (await this.store.files?.backups()) ?? [];
  }

  async take(): Promise<void> {
    this.files();
    await this.drafts.flush();
    await this.store.checkpoint({ backup: true });
    this.changes.mark('storage');
  }

  /** What `restore` would do. */
  preview(name: string): Promise<RestoreCounts> {
    return this.withBackup(name, (backup) => this.compare(backup));
  }

  /** Makes every config's releases what they were. Drafts, settings and history stay as they are now. */
  async restore(name: string, author: Author): Promise<RestoreCounts> {
    return this.withBackup(name, async (backup) => {
      // A backup of the present state lets the user undo the restore.
      await this.take();
      return this.configs.editInSlices(author, (editor) => {
        for (const { id, name, description } of backup.documents
          .in(namespaceCollection)
          .values() as Iterable<Namespace>) {
          this.namespaces.ensure(editor.transaction, id, name, description);
        }
        return this.compare(backup, (key, was) =>
          putBack(editor, key, was, (content) => backup.contents.text(content)),
        );
      });
    });
  }

  /** Covers each config that has a release now, or had one in the backup. */
  private async compare(
    backup: State,
    onDifference?: (key: ConfigKey, was: StoredConfig | undefined) => void,
  ): Promise<RestoreCounts> {
    const counts = { created: 0, changed: 0, deleted: 0, unchanged: 0 };
    await inSlices(backup.configs, ([id, was]) => {
      if (!hasRelease(was)) return;
      const is = this.configs.byKeyId(id);
      const change = !is || !hasRelease(is) ? 'created' : sameConfig(is, was) ? 'unchanged' : 'changed';
      counts[change]++;
      if (change !== 'unchanged') onDifference?.(was, was);
    });
    await inSlices(this.configs.all(), (is) => {
      if (!hasRelease(is) || hasRelease(backup.configs.get(keyId(is)))) return;
      counts.deleted++;
      onDifference?.(is, undefined);
    });
    return counts;
  }

  private async withBackup<Result>(name: string, use: (backup: State) => Result | Promise<Result>): Promise<Result> {
    const backup = await this.files().loadBackup(name);
    try {
      return await use(backup);
    } finally {
      backup.close();
    }
  }

  private files(): DataFiles {
    if (this.store.files) return this.store.files;
    throw new ConfdeskError('invalid', say('storage.no-backups-in-memory'));
  }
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
