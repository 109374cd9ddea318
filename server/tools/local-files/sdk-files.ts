import { stat } from 'node:fs/promises';
import { ConfdeskError } from '../../model/errors.ts';
import type { Reason } from '../../model/messages/file-reasons.ts';
import { say } from '../../model/messages/message.ts';
import { Turns } from '../../runtime/turns.ts';
import { typedPath } from '../../runtime/user-files.ts';
import { ChangeLog, type Change } from './edit/change-log.ts';
import type { ChangeAction, Plan } from './edit/plan.ts';
import { Records } from './edit/records.ts';
import type { ChangeRequest } from './edit/request-schema.ts';
import { planFor, type Sources } from './edit/requests.ts';
import { digestOf, stepsOf, type Step } from './edit/steps.ts';
import { Inventory } from './inventory.ts';
import { widenRoot } from './scan/caches.ts';
import { Scanner } from './scan/scanner.ts';

export interface SdkFilesOptions {
  readonly home: string;
  /** The one folder to use, instead of the home and the added folders. */
  readonly root?: string;
  /** Where added folders and the undo history are kept. In memory if absent. */
  readonly dataDir?: string;
  /** Addresses to try on shortened folder names. */
  readonly servers?: () => readonly string[];
  readonly onChange?: () => void;
}

export interface Preview {
  readonly action: ChangeAction;
  readonly files: readonly { path: string; change: 'create' | 'replace' | 'remove' }[];
  readonly effects: readonly Reason[];
  readonly warnings: readonly Reason[];
  /** Pass it to `apply` to be sure that what was previewed is what happens. */
  readonly digest: string;
}

async function previewOf({ action, effects, warnings }: Plan, steps: readonly Step[]): Promise<Preview> {
  const files = steps.map(({ path, before, state }) => {
    if (state.is === 'absent') return { path, change: 'remove' as const };
    return { path, change: before.is === 'absent' ? ('create' as const) : ('replace' as const) };
  });
  return { action, files, effects, warnings, digest: await digestOf(steps) };
}

export async function checkFolder(folder: string): Promise<void> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats?.isDirectory())
    throw new ConfdeskError('not-found', say('files.no-folder', { folder }), { field: 'folder' });
}

/** The SDK files on this disk: listing, changing and undoing. It needs no server. One thing happens at a time. */
export class SdkFiles {
  /** How long the last scan kept the event loop busy. */
  scanMs = 0;
  private readonly scanner = new Scanner();
  private readonly records: Records;
  private readonly log: ChangeLog;
  private latest: { inventory: Inventory; servers: string } | undefined;
  private readonly turns = new Turns();

  constructor(private readonly options: SdkFilesOptions) {
    this.records = new Records(options.dataDir);
    this.log = new ChangeLog(this.records);
  }

  async addedFolders(): Promise<string[]> {
    return (await this.records.get<string[]>('folders')) ?? [];
  }

  /** Returns the folder as it is kept. */
  async addFolder(typed: string): Promise<string> {
    const path = typedPath(typed, this.options.home, 'folder');
    await checkFolder(path);
    const folder = widenRoot(path);
    await this.changing(async () =>
      this.records.put('folders', [...new Set([...(await this.addedFolders()), folder])]),
    );
    return folder;
  }

  forgetFolder(folder: string): Promise<void> {
    return this.changing(async () =>
      this.records.put(
        'folders',
        (await this.addedFolders()).filter((each) => each !== folder),
      ),
    );
  }

  scan(): Promise<Inventory> {
    return this.turns.take(() => this.scanNow());
  }

  preview(request: ChangeRequest, sources: Sources = {}): Promise<Preview> {
    return this.turns.take(async () => {
      const { plan, steps } = await this.prepare(request, sources);
      return previewOf(plan, steps);
    });
  }

  /** `change` is absent if there was nothing to do. */
  apply(request: ChangeRequest, sources: Sources = {}, digest?: string): Promise<Preview & { change?: Change }> {
    return this.changing(async () => {
      const { plan, steps, roots } = await this.prepare(request, sources);
      const preview = await previewOf(plan, steps);
      if (digest !== undefined && digest !== preview.digest) {
        throw new ConfdeskError('conflict', say('files.preview-outdated'));
      }
      return steps.length === 0 ? preview : { ...preview, change: await this.log.apply(plan, steps, roots) };
    });
  }

  changes(): Promise<Change[]> {
    return this.log.list();
  }

  undo(id?: string): Promise<Change> {
    return this.changing(() => this.log.undo(id));
  }

  /** Resolves once all that was asked for so far has ended. */
  async settled(): Promise<void> {
    await this.turns.settled();
  }

  private async roots(): Promise<string[]> {
    const { root, home } = this.options;
    return root === undefined ? [home, ...(await this.addedFolders())] : [widenRoot(root)];
  }

  private async scanNow(): Promise<Inventory> {
    const scan = await this.scanner.scan(await this.roots());
    this.scanMs = scan.busyMs;
    const servers = this.options.servers?.() ?? [];
    const earlier = this.latest;
    if (earlier && !scan.changed && earlier.servers === servers.join()) return earlier.inventory;
    this.latest = { inventory: await Inventory.of(scan, servers), servers: servers.join() };
    if (earlier) this.options.onChange?.();
    return this.latest.inventory;
  }

  private async prepare(
    request: ChangeRequest,
    sources: Sources,
  ): Promise<{ plan: Plan; steps: Step[]; roots: string[] }> {
    const roots = await this.roots();
    const disk = { inventory: await this.scanNow(), roots, rootIsNamed: this.options.root !== undefined };
    const plan = await planFor(disk, request, sources);
    return { plan, steps: await stepsOf(plan, roots), roots };
  }

  private changing<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.take(work).finally(this.options.onChange);
  }
}
