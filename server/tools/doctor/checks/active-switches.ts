import type { SwitchName } from '../../../core/switches/state.ts';
import type { Examination, Symptom } from '../check.ts';

const maxNamed = 5;

const firstFew = (names: readonly string[]): string =>
  names.slice(0, maxNamed).join(', ') + (names.length > maxNamed ? ', …' : '');

/** Switches survive a restart, so one that was left on can puzzle for days. */
export function* activeSwitches({ core: { switches } }: Examination): Iterable<Symptom> {
  const { blacklist, serviceBlacklist, pollIntervalMs } = switches.state;
  const facts: Partial<Record<SwitchName, Symptom['facts']>> = {
    blacklist: { addresses: firstFew([...new Set([...blacklist.publishers, ...blacklist.subscribers])]) },
    serviceBlacklist: { services: firstFew([...serviceBlacklist.values()].map(({ name }) => name)) },
    fixedPolling: { seconds: pollIntervalMs / 1000 },
  };
  for (const name of switches.active()) {
    yield {
      kind: `switch-${name}`,
      severity: 'warning',
      facts: facts[name] ?? {},
      fix: { kind: 'switch-off', apply: () => switches.reset(name) },
    };
  }
}
