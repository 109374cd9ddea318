import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { grayOrder, type GrayTarget } from '../../model/config.ts';
import { matchesRule } from '../../model/label-rule.ts';

const maxNamed = 200;

export interface Reach {
  listeners: number;
  reached: number;
  /** Those that the release is meant for, cut at a few hundred. One with `keeps` stays on that gray release. */
  clients: { id: string; nickname: string; keeps?: string }[];
}

/** Which listeners would be served a release: the formal one, or a gray one in place of the one named `replaces`. */
export function reachOf(core: Core, key: ConfigKey, target?: GrayTarget, replaces = target?.name): Reach {
  const ahead = (core.configs.get(key)?.grays ?? []).filter(
    (gray) => !target || (gray.name !== replaces && gray.name !== target.name && grayOrder(gray, target) < 0),
  );
  const listeners = core.clients.listenersOf(key);
  const clients = [...listeners]
    .filter(({ client }) => !target || matchesRule(target.rule, client.labels))
    .map(({ client: { id, nickname, labels } }) => ({
      id,
      nickname,
      keeps: ahead.find(({ rule }) => matchesRule(rule, labels))?.name,
    }));
  const reached = clients.filter(({ keeps }) => keeps === undefined).length;
  return { listeners: listeners.size, reached, clients: clients.slice(0, maxNamed) };
}
