import type { Examination, Symptom } from '../check.ts';

const mebibyte = 1024 * 1024;
const nearlyFull = 0.9;

/** The server itself cannot serve, or cannot save. */
export function* serverState({ core, ports: { nacos } }: Examination): Iterable<Symptom> {
  const { state, problem } = nacos.status();
  if (state !== 'running') {
    const fix = { kind: 'start-ports', apply: () => nacos.start() } as const;
    yield { kind: `ports-${state}`, severity: 'error', facts: problem === undefined ? {} : { problem }, fix };
  }
  const { readOnlyReason, databaseBytes, maxDatabaseBytes } = core.storageStatus();
  if (readOnlyReason !== undefined) yield { kind: 'read-only', severity: 'error', facts: { problem: readOnlyReason } };
  if (maxDatabaseBytes > 0 && databaseBytes >= maxDatabaseBytes * nearlyFull) {
    const facts = { used: Math.round(databaseBytes / mebibyte), max: maxDatabaseBytes / mebibyte };
    yield { kind: 'database-nearly-full', severity: 'warning', facts };
  }
}
