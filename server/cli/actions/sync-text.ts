import { structuredPatch } from 'diff';
import type { ConfigKey } from '../../model/config-key.ts';
import {
  changedDetails,
  stepOf,
  type Difference,
  type DifferenceState,
  type Direction,
  type Side,
} from '../../model/remote-changes.ts';
import { columns, printable } from '../terminal-text.ts';

const diffTimeoutMs = 2000;

const states: Readonly<Record<DifferenceState, string>> = {
  'local-added': 'only here',
  'local-changed': 'edited here',
  'local-deleted': 'deleted here',
  'remote-added': 'only on the remote',
  'remote-changed': 'changed on the remote',
  'remote-deleted': 'deleted on the remote',
  conflict: 'conflict',
};

export const pathOf = ({ namespace, group, dataId }: ConfigKey): string => `${namespace}/${group}/${dataId}`;

export function stateLines(differences: readonly Difference[]): string {
  return columns(differences.map((one) => [states[one.state], pathOf(one)]));
}

export function stepLines(differences: readonly Difference[], direction: Direction): string {
  return columns(
    differences.map((one) => {
      const { action, overwrites } = stepOf(one, direction);
      return [action, pathOf(one), overwrites ? `(${states[one.state]}: overwritten)` : ''];
    }),
  );
}

/** A unified diff, after lines for changed details. */
export function patchOf(key: ConfigKey, [from, before]: [string, Side], [to, after]: [string, Side]): string {
  const details = changedDetails(before, after).map(
    (one) => `# ${one.field}: "${one.before}" (${from}), "${one.after}" (${to})`,
  );
  const patch = structuredPatch('', '', before.content, after.content, '', '', { context: 3, timeout: diffTimeoutMs });
  const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  const body = hunks ?? ['# Too many lines differ to show them.'];
  // A carriage return is shown only where it may be the difference.
  const bothCrlf = before.content.includes('\r\n') && after.content.includes('\r\n');
  return [`--- ${from}/${pathOf(key)}`, `+++ ${to}/${pathOf(key)}`, ...details, ...body]
    .map((line) => printable(bothCrlf ? line.replace(/\r$/, '') : line))
    .join('\n');
}
