/** What the console and the command line show of following. */
import type { ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension, type ConfigType } from '../../model/config-type.ts';
import type { Message } from '../../model/messages/message.ts';
import { activeWhole, isActive } from './compose.ts';
import type { ConnectionState } from './connection.ts';
import type { Feed } from './feed.ts';
import type { FollowedConfig } from './followed-config.ts';
import type { Following } from './model.ts';
import { describeOverride, type OverrideRow } from './override-views.ts';
import { fingerprintOf, keyedTypeOf } from './overrides.ts';
import type { Team } from './team.ts';

const maxRefusals = 3;

/** Where the text that apps on this machine get comes from. */
export type Origin = 'team' | 'override' | 'held' | 'published-here' | 'local' | 'absent' | 'unknown';

export interface FollowStatus extends Following {
  readonly address: string;
  readonly state: ConnectionState;
  readonly protocol: Feed['protocol'] | undefined;
  readonly problem: Message | undefined;
  readonly unsaved: Message | undefined;
  readonly recordedAt: number | undefined;
  readonly configCount: number;
  readonly serviceCount: number;
  readonly overrideCount: number;
  readonly switchedOffCount: number;
  readonly teamChangedCount: number;
  readonly misfitCount: number;
  readonly failureCount: number;
  /** The first few. */
  readonly failures: Message[];
}

export interface FollowedRow {
  readonly key: ConfigKey;
  readonly origin: Origin;
  readonly live: boolean;
  readonly overrideCount: number;
  readonly teamChanged: boolean;
  /** A local config of this name has other content, which apps on this machine do not get. */
  readonly hidesLocal: boolean;
}

export interface ConfigOverrides {
  readonly key: ConfigKey;
  readonly seen: string;
  readonly misfit: Message | undefined;
  readonly rows: OverrideRow[];
}

export interface FollowedDetail extends FollowedRow, ConfigOverrides {
  readonly type: ConfigType;
  /** Whether an edit becomes an override of the changed keys, and not of the whole text. */
  readonly byKeys: boolean;
  readonly encrypted: boolean;
  readonly theirs: string | undefined;
  readonly served: string | undefined;
  readonly problem: Message | undefined;
}

export function originOf({ configs, core }: Team, followed: FollowedConfig): Origin {
  const { text, misfit } = followed.composed;
  if (configs.isPublishedHere(followed)) return 'published-here';
  if (text === undefined) return 'unknown';
  if (text === null) return !followed.served && core.configs.get(followed.key)?.formal ? 'local' : 'absent';
  return misfit ? 'held' : isActive(followed.override) ? 'override' : 'team';
}

export function statusOf(team: Team): FollowStatus {
  const { connection, following, configs, services, address, recordedAt, unsaved } = team;
  const all = [...configs.byId.values()];
  const overrides = all.flatMap(describeOverride);
  const active = overrides.filter((row) => row.active);
  const failures = [...all, ...services.byId.values()].flatMap(({ failure }): Message[] =>
    failure ? [failure.reason] : [],
  );
  return {
    ...following,
    address,
    state: connection.state,
    protocol: connection.feed?.protocol,
    problem: connection.problem,
    unsaved,
    recordedAt,
    configCount: all.filter(({ recording }) => recording?.config).length,
    serviceCount: services.byId.size,
    overrideCount: active.length,
    switchedOffCount: overrides.filter(({ on }) => !on).length,
    teamChangedCount: active.filter(({ teamChanged }) => teamChanged).length,
    misfitCount: all.filter(({ composed }) => composed.misfit).length,
    failureCount: failures.length,
    failures: failures.slice(0, maxRefusals),
  };
}

export function rowOf(team: Team, followed: FollowedConfig): FollowedRow {
  const overrides = describeOverride(followed);
  const origin = originOf(team, followed);
  const local = team.core.configs.get(followed.key)?.formal;
  return {
    key: followed.key,
    origin,
    live: followed.live,
    overrideCount: overrides.length,
    teamChanged: overrides.some(({ active, teamChanged }) => active && teamChanged),
    hidesLocal:
      local !== undefined &&
      !['published-here', 'local'].includes(origin) &&
      local.md5 !== followed.served?.formal?.md5,
  };
}

export function overridesOf(followed: FollowedConfig): ConfigOverrides {
  return {
    key: followed.key,
    seen: fingerprintOf(followed),
    misfit: followed.composed.misfit,
    rows: describeOverride(followed),
  };
}

export function detailOf(team: Team, followed: FollowedConfig): FollowedDetail {
  const { recording, composed, override, key } = followed;
  const keyed = keyedTypeOf(followed);
  return {
    ...rowOf(team, followed),
    ...overridesOf(followed),
    type: keyed ?? recording?.config?.type ?? typeFromExtension(key.dataId),
    byKeys: keyed !== undefined && activeWhole(override) === undefined,
    encrypted: Boolean(recording?.config?.encryptedDataKey),
    theirs: recording?.config?.content,
    served: composed.text ?? undefined,
    problem: followed.served?.unknown?.reason ?? followed.failure?.reason,
  };
}

export function byKey({ key: a }: { key: ConfigKey }, { key: b }: { key: ConfigKey }): number {
  return a.dataId.localeCompare(b.dataId) || a.namespace.localeCompare(b.namespace) || a.group.localeCompare(b.group);
}
