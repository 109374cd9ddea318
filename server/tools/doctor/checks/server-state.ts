import type { Examination, Symptom } from '../check.ts';

/** The server itself cannot serve, or cannot save. */
export function* serverState({ core, ports: { nacos } }: Examination): Iterable<Symptom> {
  const { state, problem } = nacos.status();
  if (state !== 'running') {
    const fix = { kind: 'start-ports', apply: () => nacos.start() } as const;
    yield { kind: `ports-${state}`, severity: 'error', facts: problem === undefined ? {} : { problem }, fix };
  }
  const { readOnlyReason } = core.storageStatus();
  if (readOnlyReason !== undefined) yield { kind: 'read-only', severity: 'error', facts: { problem: readOnlyReason } };
}
