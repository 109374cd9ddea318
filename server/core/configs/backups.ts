import { ConfdeskError } from '../../errors.ts';
import { keyId, type ConfigKey } from '../../formats/config-key.ts';
import { mapInSlices } from '../../slices.ts';
import type { Backup } from '../../storage/backups.ts';
import type { DataFiles } from '../../storage/data-files.ts';
import type { State } from '../../storage/state.ts';
import type { Store } from '../../storage/store.ts';
import type { Changes } from '../changes.ts';
import type { Configs } from './configs.ts';
import type { Author, StoredConfig } from './model.ts';
import { namespaceCollection, type Namespace, type Namespaces } from './namespaces.ts';
import { putBack, sameDetails, sameRelease } from './put-back.ts';
import { readAhead } from './read-ahead.ts';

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
    return this.withBackup(name, async (backup) => countsOf(await this.compareNow(backup)));
  }

  /** Makes every config's releases what they were. Drafts, settings and history stay as they are now. */
  async restore(name: string, author: Author): Promise<RestoreCounts> {
    return this.withBackup(name, async (backup) => {
      // So that the restore can be undone in one step too.
      await this.take();
      const toWrite = (await this.compareNow(backup)).filter(({ change }) => change !== 'unchanged');
      const textOf = await readAhead(
        toWrite.map(({ was }) => was?.formal),
        (content) => backup.contents.text(content),
      );
      return this.configs.edit(author, (editor) => {
        for (const { id, name, description } of backup.documents(namespaceCollection).values() as Iterable<Namespace>) {
          this.namespaces.ensure(editor.transaction, id, name, description);
        }
        const steps = [...compare(editor.transaction.configs(), backup)];
        for (const { key, was, change } of steps) if (change !== 'unchanged') putBack(editor, key, was, textOf);
        return countsOf(steps);
      });
    });
  }

  private compareNow(backup: State): Promise<Step[]> {
    return mapInSlices(compare([...this.configs.all()], backup), (step) => step);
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

interface Step {
  readonly key: ConfigKey;
  readonly was: StoredConfig | undefined;
  readonly change: keyof RestoreCounts;
}

const served = (config: StoredConfig | undefined): StoredConfig | undefined =>
  config?.formal || config?.grays.length ? config : undefined;

/** Whether clients and users cannot tell them apart. */
function sameConfig(a: StoredConfig, b: StoredConfig): boolean {
  return (
    sameRelease(a.formal, b.formal) &&
    sameDetails(a.details, b.details) &&
    a.grays.length === b.grays.length &&
    a.grays.every((gray, index) => sameRelease(gray, b.grays[index]))
  );
}

/** One step for each config that has a release now or had one in the backup. */
function* compare(current: readonly StoredConfig[], backup: State): Generator<Step> {
  const paired = new Set<StoredConfig>();
  for (const is of current.filter(served)) {
    const was = served(backup.configs.get(keyId(is)));
    if (was) paired.add(was);
    yield { key: is, was, change: !was ? 'deleted' : sameConfig(is, was) ? 'unchanged' : 'changed' };
  }
  for (const was of backup.configs.values())
    if (served(was) && !paired.has(was)) yield { key: was, was, change: 'created' };
}

function countsOf(steps: readonly Step[]): RestoreCounts {
  const counts = { created: 0, changed: 0, deleted: 0, unchanged: 0 };
  for (const { change } of steps) counts[change]++;
  return counts;
}
