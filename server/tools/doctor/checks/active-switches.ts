import type { Examination, Symptom } from '../check.ts';

const maxAddresses = 5;

/** Switches survive a restart, so one that was left on can puzzle for days. */
export function* activeSwitches({ core: { switches } }: Examination): Iterable<Symptom> {
  const { publishers, subscribers } = switches.state.blacklist;
  const listed = [...new Set([...publishers, ...subscribers])];
  const addresses = listed.slice(0, maxAddresses).join(', ') + (listed.length > maxAddresses ? ', …' : '');
  const facts = { blacklist: { addresses }, fixedPolling: { seconds: switches.state.pollIntervalMs / 1000 } };
  for (const name of switches.active()) {
    yield {
      kind: `switch-${name}`,
      severity: 'warning',
      facts: name === 'blacklist' || name === 'fixedPolling' ? facts[name] : {},
      fix: { kind: 'switch-off', apply: () => switches.reset(name) },
    };
  }
}
