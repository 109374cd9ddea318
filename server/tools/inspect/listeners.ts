import type { Protocol } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { grayNameOf } from '../../model/config.ts';
import { releaseDue, verdictOn, type Verdict } from './standing.ts';

const maxListed = 500;

export interface ListenerRow extends Verdict {
  readonly id: string;
  readonly nickname: string;
  readonly ip: string;
  readonly sdk: string;
  readonly sdkVersion: string;
  readonly protocol: Protocol;
  readonly gray?: string;
}

export interface Listeners {
  readonly total: number;
  readonly behind: number;
  readonly unknown: number;
  /** Those that are behind come first, so the cut never hides them. */
  readonly listeners: ListenerRow[];
}

/** Who listens to one config, and where each stands. */
export function listListeners(core: Core, key: ConfigKey): Listeners {
  const all = Array.from(core.clients.listenersOf(key), (holding): ListenerRow => {
    const { id, nickname, identity } = holding.client;
    const { ip, sdk, sdkVersion, protocol } = identity;
    const gray = grayNameOf(releaseDue(core, holding));
    return { id, nickname, ip, sdk, sdkVersion, protocol, gray, ...verdictOn(core, holding) };
  });
  const behind = all.filter(({ standing }) => standing === 'behind');
  const unknown = all.filter(({ standing }) => standing === 'unknown');
  const listeners = [...behind, ...unknown, ...all.filter(({ holdup }) => !holdup)].slice(0, maxListed);
  return { total: all.length, behind: behind.length, unknown: unknown.length, listeners };
}
