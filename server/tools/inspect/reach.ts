import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { grayOrder, type GrayTarget } from '../../model/config.ts';
import { matchesRule } from '../../model/label-rule.ts';
import { processesOf } from './standing.ts';

const maxNamed = 200;

export interface Reach {
  /** All four count processes, of which one client can be several that look alike. */
  listeners: number;
  /** Those that the release is meant for and that will be told of it. */
  reached: number;
  /** Those that it is meant for, but that are not told while pushes are stopped. */
  heldBack: number;
  /** Of those reached, the ones under an injected fault or a rate limit, which may keep it from them. */
  faulted: number;
  /** Those that the release is meant for, cut at a few hundred. One with `keeps` stays on that gray release. */
  clients: { id: string; nickname: string; processes: number; keeps?: string }[];
}

/** Which listeners would be served a release: the formal one, or a gray one in place of the one named `replaces`. */
export function reachOf(core: Core, key: ConfigKey, target?: GrayTarget, replaces = target?.name): Reach {
  const ahead = (core.configs.get(key)?.grays ?? []).filter(
    (gray) => !target || (gray.name !== replaces && gray.name !== target.name && grayOrder(gray, target) < 0),
  );
  const isLimited = core.rateLimits.list().some(({ point }) => point === 'ConfigQuery' || point === 'ConfigListen');
  const reach: Reach = { listeners: 0, reached: 0, heldBack: 0, faulted: 0, clients: [] };
  for (const holding of core.clients.listenersOf(key)) {
    const { client } = holding;
    const { id, nickname, labels } = client;
    const processes = processesOf(holding);
    reach.listeners += processes;
    if (target && !matchesRule(target.rule, labels)) continue;
    const keeps = ahead.find(({ rule }) => matchesRule(rule, labels))?.name;
    if (reach.clients.length < maxNamed) reach.clients.push({ id, nickname, processes, keeps });
    if (keeps !== undefined) continue;
    if (core.hub.holdsBack(client)) {
      reach.heldBack += processes;
      continue;
    }
    reach.reached += processes;
    if (isLimited || core.faults.on(client).some(({ effect }) => effect.kind !== 'block-grpc'))
      reach.faulted += processes;
  }
  return reach;
}
