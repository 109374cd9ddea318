import { resolve } from 'node:path';
import type { ConsoleClient } from '../../console/client.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { explainBlock, explainNoConfig, explainRow } from '../../model/messages/import-rows.ts';
import { inEnglish, wordsOf } from '../../model/messages/message.ts';
import { holdsNoConfig, type ImportPlan, type ImportReport, type ImportRow } from '../../model/transfer.ts';
import type { RemoteServer } from '../../tools/remotes/remote-server.ts';
import { report } from '../output.ts';
import { printable } from '../terminal-text.ts';
import { tally, withTransferTarget, type ConfirmWrite, type TransferFlags } from './transfer-target.ts';

export interface ImportFlags extends TransferFlags {
  encoding?: string;
  skipInvalid?: boolean;
}

/** `namespace` is the id of the one that the user named. */
type Result = ImportReport & { readonly namespace: string };

const words = {
  create: 'new',
  update: 'replaced',
  unchanged: 'unchanged',
  skip: 'skipped',
  ignored: 'ignored',
  conflict: 'in conflict',
  invalid: 'invalid',
};

export async function importPath(given: string, flags: ImportFlags): Promise<void> {
  const path = resolve(given);
  const plan = await withTransferTarget<Result>(flags, {
    local: (api) => importHere(api, path, flags),
    remote: (server, confirm) => importThere(server, confirm, path, flags),
  });
  if (holdsNoConfig(plan)) throw new ConfdeskError('invalid', inEnglish(printable(wordsOf(explainNoConfig(plan)))));

  const { rows, counts, blocked, namespace, newNamespaces } = plan;
  const notes = plan.notes.map((note) => wordsOf(note));
  const applied = !blocked && !flags.dryRun;
  const files = rows.map((row) => ({
    ...row,
    detail: row.detail && wordsOf(row.detail),
    sentence: wordsOf(explainRow(row)),
  }));
  report(flags, { namespace, applied, counts, files, newNamespaces, notes }, () => {
    const summary = `${applied ? 'Imported into' : 'Nothing was written to'} ${namespacesOf(plan).join(', ') || namespace}: ${tally(rows, words)}.`;
    return [...linesOf(plan, flags.dryRun === true), ...[...notes, summary].map((line) => printable(line))].join('\n');
  });
  if (blocked)
    throw new ConfdeskError('invalid', inEnglish(printable(`${wordsOf(explainBlock(plan))} ${adviceFor(plan)}`)));
}

async function importHere({ transfer }: ConsoleClient, path: string, flags: ImportFlags): Promise<Result> {
  const { id } = await transfer.stage.mutate({ path });
  const { namespace, group, encoding, skipInvalid, onConflict: policy } = flags;
  const input = { id, namespace, group, encoding, skipInvalid, policy };
  try {
    return await (flags.dryRun ? transfer.preview.query(input) : transfer.commit.mutate(input));
  } finally {
    await transfer.unstage.mutate({ id }).catch(() => undefined);
  }
}

async function importThere(
  server: RemoteServer,
  confirm: ConfirmWrite,
  path: string,
  flags: ImportFlags,
): Promise<Result> {
  const { openSource } = await import('../../transfer/sources/source.ts');
  const { prepareRemoteContents, remoteNamespaceId } = await import('../../tools/imports/remote.ts');
  const { group, encoding, skipInvalid, onConflict: policy } = flags;
  const namespace = await remoteNamespaceId(server, flags.namespace);
  const contents = await (await openSource(path)).read({ namespace, group, encoding });
  const prepared = await prepareRemoteContents(server, contents, { policy, skipInvalid });
  const plan = { ...prepared.plan, namespace };
  if (flags.dryRun || plan.blocked || plan.counts.create + plan.counts.update === 0) return plan;
  await confirm(
    linesOf(plan, true).join('\n'),
    `Import into ${printable(namespacesOf(plan).join(', '))} on this server (${tally(plan.rows, words)})?`,
  );
  await prepared.commit();
  return plan;
}

function namespacesOf({ rows }: ImportPlan): string[] {
  return [...new Set(rows.flatMap(({ namespace }) => namespace ?? []))];
}

/** Unless `all` are wanted, only the files that did not simply go in. */
function linesOf({ rows }: ImportPlan, all: boolean): string[] {
  const isRoutine = ({ outcome, reason, sample, detail }: ImportRow): boolean =>
    !sample && !detail && (outcome === 'create' || outcome === 'unchanged' || reason === 'system-file');
  return rows
    .filter((row) => all || !isRoutine(row))
    .map((row) => {
      const key = row.dataId === undefined ? row.path : `${row.group ?? ''}/${row.dataId}`;
      const isPlain = key === row.path || `${row.namespace ?? ''}/${key}` === row.path;
      const name = (isPlain ? row.path : `${row.path} as ${key}`) + (row.gray ? ` (gray release ${row.gray})` : '');
      const sample = row.sample === undefined ? '' : ` It reads: ${row.sample}`;
      return printable(`${row.outcome.padEnd(9)}  ${name}  ${wordsOf(explainRow(row))}${sample}`);
    });
}

function adviceFor({ rows, counts }: ImportPlan): string {
  if (counts.invalid === 0 && rows.some(({ outcome, reason }) => outcome === 'conflict' && reason === 'twins-differ')) {
    return 'Add --skip-invalid to leave out both twins.';
  }
  if (counts.invalid === 0) return 'Add --on-conflict skip or --on-conflict overwrite.';
  const needsEncoding = rows.some(({ reason }) => reason.endsWith('not-utf8'));
  return `${needsEncoding ? 'Add --encoding gbk or the like, or' : 'Add'} --skip-invalid to import the rest.`;
}
