import type { Server } from '../../index.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { printable } from '../terminal-text.ts';

export interface FollowingAtStart {
  readonly remote: string;
  readonly state: string;
  readonly overrides: number;
  /** Local configs that the team's own stand in front of. */
  readonly clashes: readonly ConfigKey[];
}

const maxNamed = 10;

export async function followingAtStart({ core, tools }: Server): Promise<FollowingAtStart | undefined> {
  if (core.serving.upstreamName === undefined) return undefined;
  const { team } = tools.get((await import('../../tools/follow/index.ts')).Follow);
  if (!team) return undefined;
  const { findClashes } = await import('../../tools/follow/clashes.ts');
  const { clashes } = await findClashes(core, team.following.namespaces, team.connection.feed);
  const overrides = [...team.configs.byId.values()].flatMap(({ key }) => team.configs.overridesOf(keyId(key))).length;
  return {
    remote: team.following.remote,
    state: team.connection.state,
    overrides,
    clashes: clashes.map(({ key }) => key),
  };
}

export function describeFollowing({ remote, state, overrides, clashes }: FollowingAtStart): string[] {
  const names = clashes.slice(0, maxNamed).map(({ dataId }) => printable(dataId));
  if (clashes.length > maxNamed) names.push(`and ${clashes.length - maxNamed} more`);
  return [
    `  Follows  ${printable(remote)} (${state}); overrides: ${overrides}`,
    ...(clashes.length > 0
      ? [`           The team's version is served in place of the local ${names.join(', ')}`]
      : []),
  ];
}
