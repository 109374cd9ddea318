import type { Examination, Symptom } from '../check.ts';

export function* activeFaults({ core: { faults, rateLimits } }: Examination): Iterable<Symptom> {
  const active = faults.list().length + rateLimits.list().length;
  if (active === 0) return;
  const apply = (): void => {
    faults.clear();
    rateLimits.clear();
  };
  yield { kind: 'faults', severity: 'warning', facts: { active }, fix: { kind: 'end-faults', apply } };
}
