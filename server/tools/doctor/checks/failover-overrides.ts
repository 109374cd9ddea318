import { LocalFiles } from '../../local-files/index.ts';
import type { Examination, Symptom } from '../check.ts';

/** A file on this disk makes apps ignore their server. The console's fix goes through Files, with a preview. */
export async function failoverOverrides({ tools }: Examination): Promise<Symptom[]> {
  return (await tools.get(LocalFiles).overrides()).map(({ kind, key, path, readers, namespace }) => ({
    kind: kind === 'failover' ? 'failover-file' : 'failover-switch',
    severity: 'warning',
    key,
    about: path,
    facts: { path, readers, namespace },
  }));
}
