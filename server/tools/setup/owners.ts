/** Remembers which project each config was set up for, to tell the user's edits from another project's configs. */
import { sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Collection, Transaction } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { releaseIn } from '../../model/config.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { PortableConfig } from '../../model/transfer.ts';
import { md5Of } from '../../runtime/md5.ts';
import type { ImportHooks } from '../../transfer/import.ts';
import type { SetupRequest } from './model.ts';

/** By the project's folder, the MD5 of what it shipped. Projects that ship the same text share a config. */
type Shipped = Readonly<Record<string, string>>;

export interface Objection {
  readonly action: 'keep' | 'conflict';
  readonly reason: Message;
}

const idOf = ({ namespace, group, dataId, gray }: ConfigKey & Pick<PortableConfig, 'gray'>): string =>
  JSON.stringify([namespace, group, dataId, gray?.name ?? '']);

export class Owners {
  private readonly records: Collection<Shipped>;

  constructor(
    private readonly core: Core,
    private readonly project: string,
  ) {
    this.records = core.collection('project-configs');
  }

  get knowsOtherProjects(): boolean {
    return [...this.records.all().values()].some((shipped) => this.othersIn(shipped).length > 0);
  }

  /** Why a shipped config that differs from the stored one is not written. `same` if only its details differ. */
  objectionTo(config: PortableConfig, { replace, reset }: SetupRequest): Objection | 'same' | undefined {
    const shipped = this.records.get(idOf(config)) ?? {};
    const [mine, others] = [shipped[this.project], this.othersIn(shipped)];
    const stored = releaseIn(this.core.configs.get(config), config.gray)?.md5;
    const wanted = md5Of(config.content);
    if (stored === wanted) return 'same';

    const other = others.find((project) => mine === undefined || shipped[project] === stored);
    if (stored !== undefined && (mine === undefined || other !== undefined)) {
      const reason = other === undefined ? say('setup.not-set-up') : say('setup.other-project', { project: other });
      return replace ? undefined : { action: 'conflict', reason };
    }
    if (mine === undefined || mine === stored || reset) return undefined;
    const edited = mine === wanted ? 'setup.edited' : 'setup.both-changed';
    return { action: 'keep', reason: say(stored === undefined ? 'setup.deleted' : edited) };
  }

  wasDeleted(config: PortableConfig): boolean {
    const wasSetUp = this.records.get(idOf(config))?.[this.project] !== undefined;
    return wasSetUp && !releaseIn(this.core.configs.get(config), config.gray);
  }

  /** The project that a config was set up for, unless that is this one or holds this one. */
  otherOwnerOf(key: ConfigKey): string | undefined {
    const projects = Object.keys(this.records.get(idOf(key)) ?? {});
    return projects.some((project) => (this.project + sep).startsWith(project + sep)) ? undefined : projects[0];
  }

  /** Records these as this project's, in the transaction that writes them. Another project keeps only the same text. */
  claim(configs: readonly PortableConfig[]): { count: number; hooks: ImportHooks } {
    const { records, project } = this;
    const changes = configs.flatMap((config) => {
      const [id, md5] = [idOf(config), md5Of(config.content)];
      const before = records.get(id);
      if (before?.[project] === md5) return [];
      const sharing = Object.entries(before ?? {}).filter(([, theirs]) => theirs === md5);
      return { id, before, after: { ...Object.fromEntries(sharing), [project]: md5 } };
    });
    // A record that another project's setup has written since the preview stands.
    const swap = (transaction: Transaction, id: string, from?: Shipped, to?: Shipped): void => {
      if (isDeepStrictEqual(records.read(transaction, id), from)) records.write(transaction, id, to);
    };
    return {
      count: changes.length,
      hooks: {
        onConfirm(transaction) {
          for (const { id, before, after } of changes) swap(transaction, id, before, after);
        },
        onUndo(transaction) {
          for (const { id, before, after } of changes) swap(transaction, id, after, before);
        },
      },
    };
  }

  private othersIn(shipped: Shipped): string[] {
    return Object.keys(shipped).filter((project) => project !== this.project);
  }
}
