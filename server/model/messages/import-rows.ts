/** Why an import treats a file as it does, or writes nothing. */
import type { ImportPlan, ImportRow } from '../transfer.ts';
import { say, type Message } from './message.ts';

export function explainRow({ reason, detail }: Pick<ImportRow, 'reason' | 'detail'>): Message {
  const why = say(`transfer.reason.${reason}`);
  return detail ? say('transfer.reason-with-detail', { why, detail }) : why;
}

/** For a plan that is blocked. */
export function explainBlock({ rows, counts }: ImportPlan): Message {
  const outcome = counts.invalid > 0 ? 'invalid' : 'conflict';
  const first = rows.find((row) => row.outcome === outcome);
  const values = { path: first?.path ?? '', why: first ? explainRow(first) : '' };
  const more = counts[outcome] - 1;
  return more > 0 ? say('transfer.blocked-by-several', { ...values, more }) : say('transfer.blocked', values);
}

export function explainNoConfig({ rows }: ImportPlan): Message {
  const first = rows.find(({ reason }) => reason !== 'system-file');
  return first ? say('transfer.no-config', { path: first.path, why: explainRow(first) }) : say('transfer.no-files');
}
