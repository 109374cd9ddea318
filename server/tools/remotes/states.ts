/** The three-way comparison of one config: here, on the remote, and its base. */
import type { ListedConfig } from '../../client/admin/index.ts';
import type { StoredConfig } from '../../model/config.ts';
import type { Change, DifferenceState } from '../../model/remote-changes.ts';
import type { Base } from './bases.ts';

export type Local = Omit<Base, 'remoteMd5'> & { readonly version: number };

/** Only the formal release counts: drafts and gray releases stay where they are. */
export function localOf(config: StoredConfig | undefined): Local | undefined {
  if (!config?.formal) return undefined;
  const { type, description = '' } = config.details;
  return { md5: config.formal.md5, type, description, version: config.version };
}

/** Undefined where the two sides agree. */
export function stateOf(
  local: Local | undefined,
  remote: ListedConfig | undefined,
  base: Base | undefined,
): DifferenceState | undefined {
  if (!local && !remote) return undefined;
  if (local && remote && local.md5 === remote.md5) return stateOfDetails(local, remote, base ?? local);
  const here = changeOf(base?.md5, local?.md5);
  const there = changeOf(base?.remoteMd5, remote?.md5);
  return combine(here, there) ?? (local && remote && base && stateOfDetails(local, remote, base));
}

/** The base of a config whose content is equal on both sides, however that came about. */
export function agreedBase(local: Local, remote: ListedConfig, base: Base | undefined): Base {
  const { type, description } = base ?? local;
  return {
    ...base,
    md5: local.md5,
    remoteMd5: local.md5,
    type: remote.type === local.type ? local.type : type,
    description: remote.description === local.description ? local.description : description,
  };
}

/** A listing has no descriptions, so the remote's counts only where the one here was edited. */
function stateOfDetails(
  local: Local,
  remote: ListedConfig,
  base: Pick<Base, 'type' | 'description'>,
): DifferenceState | undefined {
  const remoteType = remote.type ?? base.type;
  const typesDiffer = remoteType !== local.type;
  const remoteDescription = remote.description ?? base.description;
  const described = local.description !== base.description && local.description !== remoteDescription;
  const here = (typesDiffer && local.type !== base.type) || described;
  const there = (typesDiffer && remoteType !== base.type) || (described && remoteDescription !== base.description);
  return combine(here ? 'changed' : undefined, there ? 'changed' : undefined);
}

function changeOf(before: string | undefined, now: string | undefined): Change | undefined {
  if (before === now) return undefined;
  return before === undefined ? 'added' : now === undefined ? 'deleted' : 'changed';
}

function combine(here: Change | undefined, there: Change | undefined): DifferenceState | undefined {
  if (here) return there ? 'conflict' : `local-${here}`;
  return there && `remote-${there}`;
}
