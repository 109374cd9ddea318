import { stat } from 'node:fs/promises';
import { fileTargets, type FileStep } from '../../core/plans/file-medium.ts';
import { actionOf, fingerprintOf, refuseMovedOn } from '../../core/plans/plan.ts';
import { Plans } from '../../core/plans/plans.ts';
import { ConfdeskError } from '../../model/errors.ts';
import type { Reason } from '../../model/messages/file-reasons.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import { Turns } from '../../runtime/turns.ts';
import { typedPath } from '../../runtime/user-files.ts';
import { ChangeLog, type Change } from './edit/change-log.ts';
import { planOf, type ChangeAction } from './edit/plan.ts';
import { Records } from './edit/records.ts';
import type { ChangeRequest } from './edit/request-schema.ts';
import { planFor, type Sources } from './edit/requests.ts';
import { Inventory } from './inventory.ts';
import { widenRoot } from './scan/caches.ts';
import { Scanner } from './scan/scanner.ts';

export interface SdkFilesOptions {
  readonly home: string;
  /** The one folder to use, instead of the home and the added folders. */
  readonly root?: string;
  /** Where added folders and the undo history are kept. In memory if absent. */
  readonly dataDir?: string;
  /** Throws if `dataDir` has been deleted or replaced under its server. */
  readonly expectOurs?: () => void;
  /** Addresses to try on shortened folder names. */
  readonly servers?: () => readonly string[];
  readonly onChange?: () => void;
  readonly platform?: NodeJS.Platform;
}

export interface Preview {
  readonly action: ChangeAction;
  readonly files: readonly { path: string; change: 'create' | 'replace' | 'remove' }[];
  readonly effects: readonly Reason[];
  readonly warnings: readonly Reason[];
  /** What `confirm` takes. Absent if there is nothing to do. */
  readonly plan: string | undefined;
  /** Also of the files that already hold what is wanted. */
  readonly seen: Seen;
}

/** Fingerprints by path. */
export type Seen = Readonly<Record<string, string>>;

const changeNames = { create: 'create', update: 'replace', delete: 'remove' } as const;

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
  private readonly plans = new Plans();

  constructor(private readonly options: SdkFilesOptions) {
    this.records = new Records(options.dataDir, options.expectOurs);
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

  /** A form passes what it `saw` when it opened, so that a later preview cannot take in a change made since. */
  preview(request: ChangeRequest, sources: Sources = {}, saw: Seen = {}): Promise<Preview> {
    return this.turns.take(async () => {
      const roots = await this.roots();
      const { root, platform = process.platform } = this.options;
      const disk = { inventory: await this.scanNow(), roots, rootIsNamed: root !== undefined, platform };
      const proposal = await planFor(disk, request, sources);
      const seen: Record<string, string> = {};
      const files: Preview['files'][number][] = [];
      const steps: FileStep[] = [];
      await inSlices(await planOf(proposal, roots), (step) => {
        seen[step.target] = fingerprintOf(fileTargets, step.seen);
        const action = actionOf(fileTargets, step);
        if (action === 'none') return;
        files.push({ path: step.target, change: changeNames[action] });
        steps.push(step);
      });
      const moved = files.map(({ path }) => path).filter((path) => (saw[path] ?? seen[path]) !== seen[path]);
      refuseMovedOn(fileTargets, moved, 'apply');
      const plan = steps.length > 0 ? this.plans.hold(this.log.recording(proposal, steps, roots), steps) : undefined;
      return { action: proposal.action, effects: proposal.effects, warnings: proposal.warnings, files, plan, seen };
    });
  }

  confirm(plan: string): Promise<Change> {
    return this.changing(() => this.plans.confirm(plan).then(() => this.log.latest as Change));
  }

  /** Previews and confirms at once. `change` is absent if there was nothing to do. */
  async apply(request: ChangeRequest, sources: Sources = {}): Promise<Preview & { change?: Change }> {
    const preview = await this.preview(request, sources);
    return preview.plan === undefined ? preview : { ...preview, change: await this.confirm(preview.plan) };
  }

  changes(): Promise<Change[]> {
    return this.log.list();
  }

  undo(id?: string): Promise<Change> {
    return this.changing(() => {
      // An undo changes the files before it writes its record.
      this.options.expectOurs?.();
      return this.log.undo(id);
    });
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

  private changing<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.take(work).finally(this.options.onChange);
  }
}
