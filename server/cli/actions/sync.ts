import { inParallel } from '../../client/admin/parallel.ts';
import type { ConsoleClient } from '../../console/client.ts';
import { followJob } from '../../console/follow-job.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish, wordsOf } from '../../model/messages/message.ts';
import { stepOf, type Difference, type Direction, type Previewed } from '../../model/remote-changes.ts';
import type { Comparison, Remote, Transferred } from '../../tools/remotes/index.ts';
import type { JobState } from '../../tools/remotes/jobs.ts';
import { askYesOrNo, canAsk } from '../ask.ts';
import { note, report } from '../output.ts';
import { Progress } from '../progress.ts';
import { counted, printable } from '../terminal-text.ts';
import { withServer } from '../with-server.ts';
import { openRemote, type RemoteFlags } from './remotes.ts';
import { patchOf, pathOf, stateLines, stepLines } from './sync-text.ts';

type ScopeFlags = RemoteFlags & { server?: string; namespace?: string[]; allNamespaces?: boolean; group?: string };
export type DiffFlags = ScopeFlags & { nameOnly?: boolean; exitCode?: boolean };
export type SyncFlags = ScopeFlags & { delete?: boolean; force?: boolean; dryRun?: boolean; yes?: boolean };

interface Compared {
  readonly api: ConsoleClient;
  readonly remote: Remote;
  readonly comparison: Comparison;
  readonly differences: Difference[];
  /** Whether the command line named the configs. */
  readonly named: boolean;
}

const phases = { connecting: 'Connecting', listing: 'Listing', pulling: 'Pulling', pushing: 'Pushing' } as const;
const verbs = { pull: 'Pulled', push: 'Pushed' } as const;

export function diff(first: string | undefined, rest: string[], flags: DiffFlags): Promise<void> {
  return withComparison(first, rest, flags, async (compared) => {
    const { remote, comparison, differences } = compared;
    const patches = flags.nameOnly ? [] : (await previewsOf(compared, differences, 'diff')).map(({ patch }) => patch);
    const rows = differences.map((difference, index) => ({ ...difference, patch: patches[index] }));
    report(flags, { remote: remote.name, namespaces: comparison.compared, differences: rows }, () =>
      differences.length > 0
        ? [stateLines(differences), ...patches.filter(Boolean)].join('\n\n')
        : `No differences in content from ${remote.name} in ${comparison.compared.join(', ')}. A description that changed only there is not compared.`,
    );
    if (flags.exitCode && differences.length > 0) process.exitCode = 2;
  });
}

export function transfer(
  direction: Direction,
  first: string | undefined,
  rest: string[],
  flags: SyncFlags,
): Promise<void> {
  return withComparison(first, rest, flags, async (compared) => {
    const { api, remote } = compared;
    const { chosen, conflicts, deletions } = choose(compared, direction, flags);
    const print = (text: string): unknown => flags.json || process.stdout.write(`${text}\n`);
    const previews = chosen.length > 0 && (direction === 'push' || flags.dryRun);
    let items: Previewed[] = chosen;
    if (previews && !(flags.json && (flags.yes || flags.dryRun))) {
      const shown = await previewsOf(compared, chosen, direction);
      const patches = shown.map(({ patch }) => patch);
      items = shown.map(({ item }) => item);
      const preview = [...patches.filter(Boolean), stepLines(chosen, direction)].join('\n\n');
      // Whoever is asked must see it, wherever the results go.
      if (direction === 'push' && !flags.yes && !flags.dryRun && canAsk()) note(preview);
      else print(preview);
    }

    let outcome: Transferred = { done: 0, failed: [] };
    if (chosen.length > 0 && !flags.dryRun) {
      if (direction === 'push') await confirmPush(compared, chosen.length, flags);
      const started = await api.remotes.transfer.mutate({ name: remote.name, direction, items, seen: remote });
      outcome = await follow(api, started, () => api.remotes.transferred.query(started));
      // They are reported below, so the console need not show them again.
      if (outcome.failed.length > 0) await api.remotes.dismissFailures.mutate({ name: remote.name, keys: items });
      if (!previews) print(stepLines(chosen, direction));
    }
    const steps = chosen.map((one) => ({ ...one, ...stepOf(one, direction) }));
    const failed = outcome.failed.map((failure) => ({ ...failure, reason: wordsOf(failure.reason) }));
    const where = `${direction === 'pull' ? 'from' : 'to'} ${remote.name}`;
    report(
      flags,
      { remote: remote.name, dryRun: flags.dryRun === true, steps, done: outcome.done, failed, conflicts, deletions },
      () => {
        if (chosen.length === 0) return `Nothing to ${direction} ${where}.`;
        if (flags.dryRun) return `Would ${direction} ${counted(chosen.length, 'config')} ${where}.`;
        return `${verbs[direction]} ${counted(outcome.done, 'config')} ${where}.`;
      },
    );

    if (deletions.length > 0) note(`${stateLines(deletions)}\nAdd --delete to ${direction} deletions too.`);
    for (const failure of failed) note(printable(`${pathOf(failure)}: ${failure.reason}`));
    if (conflicts.length > 0) note(stateLines(conflicts));
    const unknown = failed.filter(({ unconfirmed }) => unconfirmed).length;
    const sentences = [
      failed.length > unknown && `${counted(failed.length - unknown, 'config')} could not be pushed.`,
      unknown > 0 && `${counted(unknown, 'config')} may or may not have been pushed.`,
    ];
    if (failed.length > 0) throw new Error(sentences.filter(Boolean).join(' '));
    if (conflicts.length === 0) return;
    const advice = `See \`confdesk diff\`, and add --force to overwrite the ${direction === 'pull' ? 'local' : 'remote'} side.`;
    throw new ConfdeskError(
      'conflict',
      inEnglish(`Skipped ${counted(conflicts.length, 'config')} to keep a change. ${advice}`),
    );
  });
}

/** What goes ahead, and what is held back for want of --force or --delete. */
function choose(
  { differences, named }: Compared,
  direction: Direction,
  flags: SyncFlags,
): Record<'chosen' | 'conflicts' | 'deletions', Difference[]> {
  const sorted: ReturnType<typeof choose> = { chosen: [], conflicts: [], deletions: [] };
  for (const difference of differences) {
    const { action, overwrites } = stepOf(difference, direction);
    // A change on the receiving side alone is work in progress, unless the user asks for that very config back.
    if (overwrites && difference.state !== 'conflict' && !named) continue;
    if (overwrites && !flags.force) sorted.conflicts.push(difference);
    else sorted[action === 'delete' && !flags.delete ? 'deletions' : 'chosen'].push(difference);
  }
  return sorted;
}

async function confirmPush({ remote, comparison }: Compared, count: number, flags: SyncFlags): Promise<void> {
  const { name, address, writable } = remote;
  if (!writable)
    throw new ConfdeskError(
      'denied',
      inEnglish(`${name} is read-only. Allow pushes with \`confdesk remote set ${name} --writable\`.`),
    );
  if (!comparison.server.compareAndSet)
    note(
      'This server may ignore compare-and-set, as Nacos before 2.3 does: a change made during the push can be overwritten.',
    );
  if (flags.yes) return;
  if (!canAsk())
    throw new ConfdeskError('denied', inEnglish('Nothing was pushed. Add --yes to confirm without a terminal.'));
  if (!(await askYesOrNo(`Push ${counted(count, 'config')} to ${address}?`))) throw new Error('Nothing was pushed.');
}

function withComparison(
  first: string | undefined,
  rest: string[],
  flags: ScopeFlags,
  work: (compared: Compared) => Promise<void>,
): Promise<void> {
  const dataIds = new Set(flags.server !== undefined && first !== undefined ? [first, ...rest] : rest);
  return withServer(flags.dataDir, async (api) => {
    const remote = await openRemote(api, flags.server ?? first, flags);
    const { name } = remote;
    const scope = flags.namespace ?? (flags.allNamespaces ? 'all' : 'followed');
    const started = await api.remotes.compare.mutate({ name, scope });
    const comparison = await follow(api, started, () => api.remotes.comparison.query(started));
    const denial = printable(`This user may not read ${comparison.denied.join(', ')}.`);
    if (comparison.denied.length > 0) {
      if (flags.namespace || comparison.compared.length === 0)
        throw new ConfdeskError('denied', inEnglish(`${denial} Name the id of another namespace with -n.`));
      note(denial);
    }
    if (!comparison.available && !flags.namespace) note('This user may not list namespaces. Name any others with -n.');
    const filter = { group: flags.group, dataIds: dataIds.size > 0 ? [...dataIds] : undefined };
    const { differences } = await api.remotes.differences.query({ name, namespaces: comparison.compared, ...filter });
    await work({ api, remote, comparison, differences, named: dataIds.size > 0 });
  });
}

interface Preview {
  readonly item: Previewed;
  /** For a config that both sides have. */
  readonly patch?: string;
}

/** Each patch leads from the receiving side to what it will hold, or for `diff` from the remote's side to ours. */
async function previewsOf(
  { api, remote: { name } }: Compared,
  rows: Difference[],
  purpose: Direction | 'diff',
): Promise<Preview[]> {
  const progress = new Progress();
  const direction = purpose === 'diff' ? 'push' : purpose;
  const preview = async (row: Difference): Promise<Preview> => {
    if (row.remoteMd5 === '' || (purpose !== 'push' && row.localVersion === 0)) return { item: row };
    const { local, remote, wanted, shown } = await api.remotes.sides.query({ name, direction, row });
    const item = { ...row, shown };
    if (!local || !remote || !wanted) return { item };
    if (purpose === 'pull') return { item, patch: patchOf(row, ['local', local], ['remote', wanted]) };
    return { item, patch: patchOf(row, ['remote', remote], ['local', purpose === 'diff' ? local : wanted]) };
  };
  return inParallel(rows, preview, (...at) => progress.show('Reading', ...at)).finally(() => progress.clear());
}

/** The work runs in the server, so Ctrl+C has to be passed on. A second one ends this process. */
async function follow<Result>(
  api: ConsoleClient,
  job: { job: string },
  next: () => Promise<JobState<Result>>,
): Promise<Result> {
  const progress = new Progress();
  const cancel = (): void => void api.remotes.cancel.mutate(job).catch(() => undefined);
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  try {
    return await followJob(next, ({ phase, done, total }) => progress.show(phases[phase], done, total));
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel);
    progress.clear();
  }
}
