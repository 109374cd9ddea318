import type { Examination, Symptom } from '../check.ts';

const maxKeys = 5;

/** Overrides survive a restart, so one that was forgotten can puzzle for days. */
export async function following({ core, tools }: Examination): Promise<Symptom[]> {
  if (core.serving.upstreamName === undefined) return [];
  const [{ Follow }, { overridesOf, statusOf }] = await Promise.all([
    import('../../follow/index.ts'),
    import('../../follow/views.ts'),
  ]);
  const { team } = tools.get(Follow);
  if (!team) return [];
  const { remote, problem: outage, unsaved, failures } = statusOf(team);
  const symptoms = [outage, unsaved, ...failures]
    .filter((problem) => problem !== undefined)
    .map((problem, index): Symptom => ({
      kind: 'follow-problem',
      severity: 'warning',
      about: `${problem.code} ${index}`,
      facts: { problem },
    }));

  for (const followed of team.configs.byId.values()) {
    const { key, recording } = followed;
    if (recording?.config && team.configs.isPublishedHere(followed))
      symptoms.push({ kind: 'follow-published-here', severity: 'note', key, facts: { remote } });
    if (!followed.override) continue;
    const { misfit, rows } = overridesOf(followed);
    const active = rows.filter((row) => row.active);
    const names = [...new Set(active.flatMap((row) => row.key ?? []))];
    const keys = names.slice(0, maxKeys).join(', ') + (names.length > maxKeys ? ', …' : '');
    if (misfit) symptoms.push({ kind: 'follow-misfit', severity: 'error', key, facts: { problem: misfit } });
    else if (active.some(({ teamChanged }) => teamChanged))
      symptoms.push({ kind: 'follow-team-changed', severity: 'warning', key, facts: { remote } });
    if (active.length > 0)
      symptoms.push({
        kind: keys ? 'follow-override' : 'follow-whole',
        severity: 'note',
        key,
        facts: { remote, keys },
      });
  }
  return symptoms;
}
