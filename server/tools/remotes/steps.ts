/** The one rule for what a pull or push makes of a config. Its preview and its write both come from here. */
import { changedMeanwhile, type RemoteConfig } from '../../client/admin/index.ts';
import type { Core } from '../../core/index.ts';
import type { Details } from '../../model/config-details.ts';
import { sayKey, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { detailFields, stepOf, type Direction, type Previewed, type Side } from '../../model/remote-changes.ts';
import { md5Of } from '../../runtime/md5.ts';
import type { Base } from './bases.ts';
import { fingerprintSide, type RemoteState } from './write.ts';

export interface Sides {
  readonly local?: Side;
  readonly remote?: Side;
  /** What the receiving side will hold. */
  readonly wanted?: Side;
  /** Sent back with the row, it holds the pull or push to exactly this. */
  readonly shown: string;
}

const valueOf = (side: Side, field: keyof Details): string => side.details[field] ?? '';

export function sidesOf(
  core: Core,
  direction: Direction,
  row: Previewed,
  remote: Side | undefined,
  base: Base | undefined,
): Sides {
  const config = core.configs.get(row);
  const local = config?.formal && {
    content: core.configs.text(config.formal),
    details: config.details,
    encryptedDataKey: config.formal.encryptedDataKey || undefined,
  };
  const [source, target] = direction === 'pull' ? [remote, local] : [local, remote];
  const wanted = source && target ? merged(direction, row, source, target, base) : source;
  return { local, remote, wanted, shown: fingerprintSide(remote) + fingerprintSide(wanted) };
}

/** A detail that only the receiving side changed stays. A push sends only the type and description. */
function merged(direction: Direction, row: Previewed, source: Side, target: Side, base: Base | undefined): Side {
  const { overwrites } = stepOf(row, direction);
  const pick = (field: keyof Details): Side => {
    if (direction === 'push' && field !== 'type' && field !== 'description') return target;
    const edited = (side: Side): boolean => valueOf(side, field) !== (base?.[field] ?? '');
    if (edited(source)) return overwrites || !edited(target) ? source : target;
    // Taking back the other side's change includes its type. A push leaves a description that no row has shown.
    return overwrites && (direction === 'pull' || (field === 'type' && row.state !== 'conflict')) ? source : target;
  };
  return { ...source, details: detailsFrom((field) => pick(field).details) };
}

/** Takes each field from the details that `choose` returns for it, and leaves out those that are empty. */
function detailsFrom(choose: (field: keyof Details) => Details): Details {
  const fields = detailFields.map((field) => [field, choose(field)[field]] as const).filter(([, value]) => value);
  return { ...Object.fromEntries(fields), type: choose('type').type };
}

/** As `sidesOf`, but fails unless both sides are still as the row, and its preview if it had one, showed them. */
export function confirmedSides(
  core: Core,
  direction: Direction,
  row: Previewed,
  now: { localVersion: number; remote: RemoteConfig | undefined; base: Base | undefined },
): Sides {
  if (now.localVersion !== row.localVersion)
    throw new ConfdeskError('conflict', say('remotes.changed-here', { config: sayKey(row) }));
  if ((now.remote?.md5 ?? '') !== row.remoteMd5) throw changedMeanwhile(row, row.remoteMd5);
  const sides = sidesOf(core, direction, row, now.remote, now.base);
  if (row.shown !== undefined && row.shown !== sides.shown) throw changedMeanwhile(row);
  return sides;
}

/** The base once both sides have the same content. A detail on which they still differ keeps its earlier base. */
export function baseAfter(
  local: Side | undefined,
  remote: RemoteState | undefined,
  earlier: Base | undefined,
): Base | undefined {
  if (!local || !remote) return undefined;
  const details = detailsFrom((field) =>
    earlier && valueOf(local, field) !== valueOf(remote, field) ? earlier : local.details,
  );
  const md5 = md5Of(local.content);
  return { md5, remoteMd5: remote.md5 ?? md5, description: '', ...details };
}

/** A config's base before and after a pull or push, for the undo. */
export interface BaseChange {
  readonly key: ConfigKey;
  readonly before: Base | undefined;
  readonly after: Base | undefined;
}
