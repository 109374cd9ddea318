import { sentenceOf } from '../../model/messages/findings.ts';
import { valuesInWords } from '../../model/messages/message.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { findRunningServer, notRunning } from '../running-server.ts';
import { printable } from '../terminal-text.ts';

export type DoctorFlags = OutputFlags & { dataDir: string };

export async function doctor(flags: DoctorFlags): Promise<void> {
  const server = await findRunningServer(flags.dataDir);
  if (!server) throw notRunning(flags.dataDir);
  const { findings, omitted, dismissed } = await server.api.doctor.examine.query({ wait: true });
  const told = findings.map((finding) => ({
    ...finding,
    facts: valuesInWords(finding.facts),
    sentence: sentenceOf(finding),
  }));
  const lines = told.map(({ severity, sentence }) => `${severity.padEnd(7)}  ${printable(sentence)}`);
  report(flags, told, () => lines.join('\n') || 'No findings.');
  if (omitted > 0) note(`${omitted} more are not listed.`);
  if (dismissed > 0) note(`${dismissed} dismissed in the console.`);
}
