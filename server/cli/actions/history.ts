import type { AdminClient, HistoryEntry } from '../../client/admin/index.ts';
import { describeKey, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import { note, report } from '../output.ts';
import { withAdmin } from '../target.ts';
import { columns } from '../terminal-text.ts';
import { keyFrom, printContent, type ConfigFlags } from './configs.ts';

export type HistoryFlags = ConfigFlags & { limit: number };

const holds = { create: 'the first content', update: 'the content before', delete: 'the deleted content' } as const;

export function history(dataId: string, id: string | undefined, flags: HistoryFlags): Promise<void> {
  const key = keyFrom(dataId, flags);
  return withAdmin(flags, async (admin) => {
    if (id !== undefined) {
      const { content, details } = await admin.version(key, id);
      const version = { ...key, id, content, ...details };
      printContent(flags, version);
      return;
    }
    const found = await entriesOf(admin, key, flags.limit + 1);
    const entries = found.slice(0, flags.limit);
    const rows = entries.map(({ id, at, action, user, ip }) => {
      return [id, new Date(at).toLocaleString('sv'), action, user ?? ip ?? '', holds[action]];
    });
    report(flags, entries, () => columns([['ID', 'TIME', 'CHANGE', 'BY', 'HOLDS'], ...rows]));
    if (found.length > entries.length) note('There are older changes. Raise --limit to see them.');
  });
}

export function rollback(dataId: string, chosen: string | undefined, flags: ConfigFlags): Promise<void> {
  const key = keyFrom(dataId, flags);
  return withAdmin(flags, async (admin, { serverAddr }) => {
    // Read before the history, so that compare-and-set catches a publish in between.
    const current = await admin.read(key);
    const id = chosen ?? (await lastChange(admin, key));
    const version = await admin.version(key, id);
    await admin.replace(current, version);
    const result = { ...key, id, md5: md5Of(version.content) };
    report(flags, result, () => `Rolled ${describeKey(key)} on ${serverAddr} back to the content of entry ${id}.`);
  });
}

async function lastChange(admin: AdminClient, key: ConfigKey): Promise<string> {
  const [last] = await entriesOf(admin, key, 1);
  if (last && last.action !== 'create') return last.id;
  const advice = 'Name an id from `confdesk history`, or delete it with `confdesk rm`.';
  throw new ConfdeskError('invalid', inEnglish(`The last change to ${describeKey(key)} created it. ${advice}`));
}

async function entriesOf(admin: AdminClient, key: ConfigKey, limit: number): Promise<HistoryEntry[]> {
  const entries = await admin.history(key, limit);
  if (entries.length === 0) throw new ConfdeskError('not-found', inEnglish(`${describeKey(key)} has no history.`));
  return entries;
}
