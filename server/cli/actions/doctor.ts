import { ConfdeskError } from '../../errors.ts';
import { sentenceOf } from '../../formats/findings.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { findRunningServer } from '../running-server.ts';
import { printable } from '../terminal-text.ts';

export type DoctorFlags = OutputFlags & { dataDir: string };

export async function doctor(flags: DoctorFlags): Promise<void> {
  const server = await findRunningServer(flags.dataDir);
  if (!server) {
    const advice = 'Start one with `confdesk serve`, or name its folder with --data-dir.';
    throw new ConfdeskError('unreachable', `No server is running on ${flags.dataDir}. ${advice}`);
  }
  const { findings, omitted, dismissed } = await server.api.doctor.examine.query({ wait: true });
  const told = findings.map((finding) => ({ ...finding, sentence: sentenceOf(finding) }));
  const lines = told.map(({ severity, sentence }) => `${severity.padEnd(7)}  ${printable(sentence)}`);
  report(flags, told, () => lines.join('\n') || 'No findings.');
  if (omitted > 0) note(`${omitted} more are not listed.`);
  if (dismissed > 0) note(`${dismissed} dismissed in the console.`);
}
