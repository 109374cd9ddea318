import { resolve } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish, wordsOf } from '../../model/messages/message.ts';
import type { PortableNamespace } from '../../model/transfer.ts';
import type { RemoteServer } from '../../tools/remotes/remote-server.ts';
import type { ExportResult, ZipFormat } from '../../transfer/exports/write.ts';
import { report } from '../output.ts';
import { alsoOnStoppedFolder } from '../stopped-folder.ts';
import { printable } from '../terminal-text.ts';
import { tally, withTransferTarget, type TransferFlags } from './transfer-target.ts';

export interface ExportFlags extends TransferFlags {
  format: ZipFormat;
  allNamespaces?: boolean;
}

const words = { create: 'new', update: 'replaced', unchanged: 'unchanged', skip: 'skipped', conflict: 'in conflict' };

export function exportPath(given: string, flags: ExportFlags): Promise<void> {
  return alsoOnStoppedFolder(flags, () => writeExport(given, flags));
}

async function writeExport(given: string, flags: ExportFlags): Promise<void> {
  const path = resolve(given);
  const { namespace, group, format, dryRun, allNamespaces: all, onConflict: policy } = flags;
  const { rows, blockedBy, notes } = await withTransferTarget<ExportResult>(flags, {
    local: (api) => api.transfer.save.mutate({ path, namespace, group, all, format, dryRun, policy }),
    async remote(server) {
      const { exportToPath } = await import('../../transfer/exports/write.ts');
      const { readRemote } = await import('../../tools/remotes/remote-server.ts');
      const { remoteNamespaceId } = await import('../../tools/imports/remote.ts');
      const namespaces = all ? await namespacesOn(server) : undefined;
      const lists = [];
      for (const { id } of namespaces ?? [{ id: await remoteNamespaceId(server, namespace) }])
        lists.push(await readRemote(server, id, group));
      return exportToPath(path, lists.flat(), { format, dryRun, policy, namespaces });
    },
  });

  const applied = blockedBy === undefined && !dryRun;
  report(
    flags,
    { namespace: all ? undefined : namespace, path, applied, files: rows, notes: notes.map((note) => wordsOf(note)) },
    () =>
      [
        ...(dryRun ? rows.map((row) => printable(`${row.outcome.padEnd(9)}  ${row.path}`)) : []),
        ...notes.map((note) => printable(wordsOf(note))),
        `${applied ? 'Exported' : 'Nothing was written'} to ${path}: ${tally(rows, words)}.`,
      ].join('\n'),
  );
  if (blockedBy === undefined) return;
  const message = `${blockedBy} would be replaced. Add --on-conflict overwrite or --on-conflict skip.`;
  throw new ConfdeskError('exists', inEnglish(printable(message)), { path: blockedBy });
}

async function namespacesOn({ admin }: RemoteServer): Promise<PortableNamespace[]> {
  const listed = await admin.namespaces();
  if (listed) return listed.map(({ id, name, description }) => ({ id, name, description }));
  throw new ConfdeskError('denied', inEnglish('This account may not list namespaces. Export each one with -n.'));
}
