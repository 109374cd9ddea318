import { ConfdeskError } from '../../errors.ts';
import { keyId } from '../../formats/config-key.ts';
import type { Backup } from '../../storage/backups.ts';
import type { DataFiles } from '../../storage/data-files.ts';
import type { State } from '../../storage/state.ts';
import type { Store } from '../../storage/store.ts';
import type { Changes } from '../changes.ts';
import type { Configs } from './configs.ts';
import { exactly, type Author, type StoredConfig } from './model.ts';
import { namespaceCollection, type Namespace, type Namespaces } from './namespaces.ts';
import { putBack, releaseIdentity } from './put-back.ts';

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
    private readonly changes: Changes,
  ) {}

  /** Newest first; none for a server in memory. */
  async list(): Promise<Backup[]> {
    return (await this.store.files?.backups()) ?? [];
  }

  async take(): Promise<void> {
    this.files();
    await this.store.checkpoint({ backup: true });
    this.changes.mark('storage');
  }

  /** What `restore` would do. */
  preview(name: string): Promise<RestoreCounts> {
    return this.withBackup(name, (backup) => compare([...this.configs.all()], backup).counts);
  }

  /** Makes every config's releases what they were. Drafts, settings and history stay as they are now. */
  async restore(name: string, author: Author): Promise<RestoreCounts> {
    return this.withBackup(name, async (backup) => {
      // So that the restore can be undone in one step too.
      await this.take();
      return this.configs.edit(author, (editor) => {
        for (const { id, name, description } of backup.documents(namespaceCollection).values() as Iterable<Namespace>) {
          this.namespaces.ensure(editor.transaction, id, name, description);
        }
        const { counts, differing } = compare(editor.transaction.configs(), backup);
        for (const config of differing) {
          putBack(editor, config, backup.configs.get(keyId(config)), (content) => backup.contents.text(content));
        }
        return counts;
      });
    });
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
    throw new ConfdeskError('invalid', 'This server keeps its data in memory, and so has no backups.');
  }
}

/** Equal for two configs that clients and users cannot tell apart; empty for one without a release. */
function fingerprint(config: StoredConfig | undefined): string {
  if (!config || (!config.formal && config.grays.length === 0)) return '';
  return JSON.stringify([releaseIdentity(config.formal), config.grays.map(releaseIdentity), exactly(config.details)]);
}

function compare(
  current: readonly StoredConfig[],
  backup: State,
): { counts: RestoreCounts; differing: StoredConfig[] } {
  const now = new Map(current.map((config) => [keyId(config), config]));
  const counts = { created: 0, changed: 0, deleted: 0, unchanged: 0 };
  const differing: StoredConfig[] = [];
  for (const [id, config] of new Map([...now, ...backup.configs])) {
    const [is, was] = [fingerprint(now.get(id)), fingerprint(backup.configs.get(id))];
    if (is !== was) differing.push(config);
    if (is !== '' || was !== '')
      counts[is === was ? 'unchanged' : is === '' ? 'created' : was === '' ? 'deleted' : 'changed']++;
  }
  return { counts, differing };
}
