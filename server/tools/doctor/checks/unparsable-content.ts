import { keyOf } from '../../../model/config-key.ts';
import { grayNameOf } from '../../../model/config.ts';
import type { Examination, Symptom } from '../check.ts';

/** A release is not valid in the format that its extension names. Spring logs that and starts without it. */
export function* unparsableContent({ syntaxErrors }: Examination): Iterable<Symptom> {
  for (const { config, release, type, error } of syntaxErrors.list()) {
    if (!error) continue;
    const gray = grayNameOf(release);
    const facts = {
      format: type === 'properties' ? type : type.toUpperCase(),
      line: error.line,
      problem: error.reason,
    };
    const common = { severity: 'error', key: keyOf(config) } as const;
    yield gray === undefined
      ? { ...common, kind: 'unparsable', facts }
      : { ...common, kind: 'unparsable-gray', about: gray, facts: { ...facts, gray } };
  }
  if (syntaxErrors.failure) throw syntaxErrors.failure;
}
