import { resolve } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import type { ExportResult, ZipFormat } from '../../transfer/exports/write.ts';
import { report } from '../output.ts';
import { alsoOnStoppedFolder } from '../stopped-folder.ts';
import { printable } from '../terminal-text.ts';
import { tally, withTransferTarget, type TransferFlags } from './transfer-target.ts';

export interface ExportFlags extends TransferFlags {
  format: ZipFormat;
}

const words = { create: 'new', update: 'replaced', unchanged: 'unchanged', skip: 'skipped', conflict: 'in conflict' };

export function exportPath(given: string, flags: ExportFlags): Promise<void> {
  return alsoOnStoppedFolder(flags, () => writeExport(given, flags));
}

async function writeExport(given: string, flags: ExportFlags): Promise<void> {
  const path = resolve(given);
  const { namespace, group, format, dryRun, onConflict: policy } = flags;
  const { rows, blockedBy } = await withTransferTarget<ExportResult>(flags, {
    local: (api) => api.transfer.save.mutate({ path, namespace, group, format, dryRun, policy }),
    async remote(server) {
      const { exportToPath } = await import('../../transfer/exports/write.ts');
      const { readRemote } = await import('../../tools/remotes/remote-server.ts');
      return exportToPath(path, await readRemote(server, namespace, group), { format, dryRun, policy });
    },
  });

  const applied = blockedBy === undefined && !dryRun;
  report(flags, { namespace, path, applied, files: rows }, () =>
    [
      ...(dryRun ? rows.map((row) => printable(`${row.outcome.padEnd(9)}  ${row.path}`)) : []),
      `${applied ? 'Exported' : 'Nothing was written'} to ${path}: ${tally(rows, words)}.`,
    ].join('\n'),
  );
  if (blockedBy === undefined) return;
  const message = `${blockedBy} would be replaced. Add --on-conflict overwrite or --on-conflict skip.`;
  throw new ConfdeskError('exists', inEnglish(printable(message)), { path: blockedBy });
}
