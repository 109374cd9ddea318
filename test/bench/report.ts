import { percentile } from './measure.ts';
import type { Metric, Outcome, Workload } from './workload.ts';

/** Outcomes by target, then by workload. The first target is the one that the others are compared with. */
export type Results = Map<string, Map<string, Outcome>>;

interface Cell {
  value?: number;
  /** How many times better the first target did than this one: below 1, it did worse. */
  ratio?: number;
  error?: string;
}

export interface Row extends Metric {
  workload: string;
  targets: Record<string, Cell>;
}

/** One failed round fails the workload. */
export function medianOutcome(rounds: Outcome[]): Outcome {
  const failure = rounds.find((round) => 'error' in round);
  if (failure) return failure;
  const taken = rounds.flatMap((round) => ('figures' in round ? [round.figures] : []));
  const medianAt = (index: number) =>
    percentile(
      taken.flatMap((figures) => figures[index] ?? []),
      0.5,
    );
  return { figures: taken[0]!.map((_, index) => medianAt(index)) };
}

export function toRows(workloads: (Pick<Workload, 'metrics'> & { name: string })[], results: Results): Row[] {
  return workloads.flatMap(({ name, metrics }) =>
    metrics.map((metric, index) => {
      const cells = [...results].map(([target, outcomes]): [string, Cell] => {
        const outcome = outcomes.get(name) ?? { figures: [] };
        return [target, 'error' in outcome ? { error: outcome.error } : { value: outcome.figures[index] }];
      });
      const ours = cells[0]![1].value;
      for (const [, cell] of cells.slice(1)) {
        if (ours && cell.value) cell.ratio = metric.better === 'higher' ? ours / cell.value : cell.value / ours;
      }
      return { workload: name, ...metric, targets: Object.fromEntries(cells) };
    }),
  );
}

const rounded = (value: number, digits: number) => value.toLocaleString('en-US', { maximumSignificantDigits: digits });

function cellText({ value, ratio, error }: Cell): string {
  if (error !== undefined) return 'failed';
  if (value === undefined) return '';
  return rounded(value, 3) + (ratio ? ` (${rounded(ratio, 2)}x)` : '');
}

export function toMarkdown(rows: Row[], targets: string[]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const failures = rows.flatMap((row) =>
    targets.flatMap((target) => {
      const { error } = row.targets[target]!;
      return error === undefined ? [] : `- ${target} failed: ${error.replace(/\s+/g, ' ')}`;
    }),
  );
  return [
    line(['Workload', ...targets]),
    line(['---', ...targets.map(() => '---:')]),
    ...rows.map((row) => line([`${row.label} (${row.unit})`, ...targets.map((name) => cellText(row.targets[name]!))])),
    '',
    `In brackets: how many times better ${targets[0]} did. Below 1x, it did worse.`,
    ...new Set(failures),
  ].join('\n');
}
