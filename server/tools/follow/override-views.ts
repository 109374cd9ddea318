import type { OverriddenKey } from '../../core/serving.ts';
import { valueOf, valueUnder } from '../../formats/key-overrides.ts';
import { parseConfig } from '../../formats/parse.ts';
import type { FollowedConfig } from './followed-config.ts';
import type { Override } from './model.ts';

export interface OverrideRow extends OverriddenKey {
  /** Tells it from the config's other overrides. */
  readonly id: string;
  /** The Spring profile of the document that it is for; empty for none. */
  readonly profile: string;
  /** Null if it removes the key. A whole text is not repeated here. */
  readonly mine: string | null;
  readonly on: boolean;
  /** On, and not covered by an override of the whole text. */
  readonly active: boolean;
  /** The team's value is no longer the one that it replaced. */
  readonly teamChanged: boolean;
}

export const wholeId = 'whole';

export function idOf({ key, document = '' }: Override['keys'][number]): string {
  return `${document}:${key}`;
}

const described = new WeakMap<FollowedConfig['composed'], OverrideRow[]>();

/** Each override beside the team's present value. Live pages ask often, so the text is parsed once for each change. */
export function describeOverride(followed: FollowedConfig): OverrideRow[] {
  const rows = described.get(followed.composed) ?? rowsOf(followed);
  described.set(followed.composed, rows);
  return rows;
}

function rowsOf({ override, recording }: FollowedConfig): OverrideRow[] {
  if (!override) return [];
  const { type = 'yaml', keys, whole } = override;
  const documents =
    recording && keys.length > 0 ? parseConfig(recording.config?.content ?? '', type).documents : undefined;
  const rows = keys.map((one): OverrideRow => {
    const theirs = documents && valueUnder(documents, one);
    return {
      id: idOf(one),
      key: one.key,
      profile: one.document?.replace(/#\d+$/, '') ?? '',
      mine: valueOf(type, one),
      theirs,
      on: !one.off,
      active: !one.off && (!whole || whole.off === true),
      teamChanged: theirs !== undefined && theirs !== one.replaced,
    };
  });
  if (!whole) return rows;
  const teamChanged = recording !== undefined && (recording.config?.md5 ?? '') !== whole.replacedMd5;
  return [
    {
      id: wholeId,
      key: undefined,
      profile: '',
      mine: '',
      theirs: undefined,
      on: !whole.off,
      active: !whole.off,
      teamChanged,
    },
    ...rows,
  ];
}
