/** What the console and the command line show of following. */
import type { ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import type { Message } from '../../model/messages/message.ts';
import { activeWhole, isActive } from './compose.ts';
import type { FollowedConfig } from './followed-config.ts';
import { describeOverride } from './override-views.ts';
import { fingerprintOf, keyedTypeOf } from './overrides.ts';
import type { Team } from './team.ts';

const maxRefusals = 3;

/** Where the text that apps on this machine get comes from. */
export type Origin = 'team' | 'override' | 'held' | 'published-here' | 'local' | 'absent' | 'unknown';

export function originOf({ configs, core }: Team, followed: FollowedConfig): Origin {
  const { text, misfit } = followed.composed;
  if (configs.isPublishedHere(followed)) return 'published-here';
  if (text === undefined) return 'unknown';
  if (text === null) return !followed.served && core.configs.get(followed.key)?.formal ? 'local' : 'absent';
  return misfit ? 'held' : isActive(followed.override) ? 'override' : 'team';
}

export function statusOf(team: Team) {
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

export function rowOf(team: Team, followed: FollowedConfig) {
  const overrides = describeOverride(followed);
  const origin = originOf(team, followed);
  const local = team.core.configs.get(followed.key)?.formal;
  return {
    key: followed.key,
    origin,
    live: followed.live,
    overrideCount: overrides.length,
    teamChanged: overrides.some(({ active, teamChanged }) => active && teamChanged),
    /** A local config of this name has other content, which apps on this machine do not get. */
    hidesLocal:
      local !== undefined &&
      !['published-here', 'local'].includes(origin) &&
      local.md5 !== followed.served?.formal?.md5,
  };
}

export function overridesOf(followed: FollowedConfig) {
  return {
    key: followed.key,
    seen: fingerprintOf(followed),
    misfit: followed.composed.misfit,
    rows: describeOverride(followed),
  };
}

export function detailOf(team: Team, followed: FollowedConfig) {
  const { recording, composed, override, key } = followed;
  const keyed = keyedTypeOf(followed);
  return {
    ...rowOf(team, followed),
    ...overridesOf(followed),
    type: keyed ?? recording?.config?.type ?? typeFromExtension(key.dataId),
    /** Whether an edit becomes an override of the changed keys, and not of the whole text. */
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
