import { isDataFolder } from '../../data-folder.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { move, type MoveRequest, type MoveRow } from '../../move.ts';
import { askYesOrNo, canAsk } from '../ask.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { columns } from '../terminal-text.ts';

export type MoveFlags = OutputFlags & { dataDir: string; mysql: string; history: boolean; yes?: boolean };

export async function moveData(direction: MoveRequest['direction'], flags: MoveFlags): Promise<void> {
  const { dataDir, mysql: url, history: withHistory } = flags;
  if (direction === 'to-mysql' && !isDataFolder(dataDir)) {
    throw new ConfdeskError('not-found', inEnglish(`${dataDir} holds no Confdesk data.`));
  }
  const confirm = async (rows: readonly MoveRow[]): Promise<boolean> => {
    const table = columns([['ACTION', 'KIND', 'NAME'], ...rows.map(({ action, kind, name }) => [action, kind, name])]);
    if (!flags.json) process.stderr.write(`${table}\n`);
    return flags.yes ?? (canAsk() && askYesOrNo('Copy these?'));
  };
  const result = await move({ dataDir, url, direction, withHistory, log: (message) => note(message) }, confirm);
  const next = direction === 'to-mysql' ? 'confdesk serve --mysql URL' : 'confdesk serve --no-mysql';
  report(flags, result, ({ rows, moved }) => {
    if (moved) return `Copied ${rows.length}, and left the source as it was. To serve the copy: ${next}`;
    return rows.length === 0 ? 'The target already has everything.' : 'Nothing was copied. Add --yes to copy these.';
  });
}
