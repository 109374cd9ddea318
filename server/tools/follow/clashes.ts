import { inParallel } from '../../client/admin/parallel.ts';
import type { Core } from '../../core/index.ts';
import { isNacosName, keyOf, type ConfigKey } from '../../model/config-key.ts';
import type { Feed } from './feed.ts';
import { coversNamespace } from './team.ts';

export interface Clash {
  readonly key: ConfigKey;
  readonly localMd5: string;
  readonly teamMd5: string;
}

export interface Clashes {
  /** Local configs that the team has too, with other content. */
  readonly clashes: Clash[];
  /** Those that the team's server gave no answer for. */
  readonly unchecked: number;
}

/** Asks the team's server about each local config, with no more rights than an app has. */
export async function findClashes(core: Core, namespaces: readonly string[], feed: Feed | undefined): Promise<Clashes> {
  const local = core.configs
    .list()
    .filter(
      ({ namespace, group, dataId }) =>
        coversNamespace(core, namespaces, namespace) && [namespace, group, dataId].every(isNacosName),
    )
    .flatMap((config) => (config.formal ? { key: keyOf(config), localMd5: config.formal.md5 } : []));
  const theirs = new Map<ConfigKey, string | undefined>();
  await inParallel(local, async ({ key }) => {
    await feed?.read(key).then(
      (config) => theirs.set(key, config?.md5),
      () => undefined,
    );
  });
  const clashes = local.flatMap((one) => {
    const teamMd5 = theirs.get(one.key);
    return teamMd5 === undefined || teamMd5 === one.localMd5 ? [] : { ...one, teamMd5 };
  });
  return { clashes, unchecked: local.length - theirs.size };
}
