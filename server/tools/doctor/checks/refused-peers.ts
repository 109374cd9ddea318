import { AddressRange } from '../../../core/access/addresses.ts';
import { Sharing } from '../../sharing/index.ts';
import { containerNetworks } from '../../sharing/interfaces.ts';
import type { Examination, Symptom } from '../check.ts';

const forgottenAfterMs = 5 * 60_000;
/** Anyone on the network can be refused, and must not crowd out other findings. */
const maxPeers = 5;

/** An app in a container or on another machine came without a good login. */
export function* refusedPeers({ core, tools, now }: Examination): Iterable<Symptom> {
  const { gate, trusted } = core.access;
  const peers = gate
    .turnedAway()
    .filter(({ address, at }) => now - at <= forgottenAfterMs && !trusted.grantFor(address));
  if (peers.length === 0) return;
  const bridges = containerNetworks();
  for (const { address } of peers.slice(0, maxPeers)) {
    const bridge = bridges.find(({ range }) => AddressRange.parse(range)?.has(address));
    if (bridge) {
      const fix = { kind: 'trust-containers', apply: () => tools.get(Sharing).trustContainers(true) } as const;
      yield { kind: 'refused-container', severity: 'error', about: address, facts: { ...bridge, address }, fix };
    } else {
      const kind = AddressRange.parse(address)?.isPrivate ? 'refused-private-peer' : 'refused-peer';
      yield { kind, severity: 'warning', about: address, facts: { address } };
    }
  }
}
