/** Every change to overrides. Each is a plan, so it is refused if the override has moved on, and can be undone. */
import type { Medium, Step } from '../../core/plans/plan.ts';
import { layOver, overridesFor, typedOverride, valueUnder } from '../../formats/key-overrides.ts';
import { keyedTypes, type KeyedType } from '../../formats/layout.ts';
import { parseConfig, type Properties } from '../../formats/parse.ts';
import { keyId, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import { activeKeys, activeWhole, compose } from './compose.ts';
import type { FollowedConfig } from './followed-config.ts';
import type { Override, TeamConfig } from './model.ts';
import { idOf, wholeId } from './override-views.ts';
import type { Team } from './team.ts';

export const overridesKind = 'overrides';

/** One config, and what `fingerprintOf` gave when it was shown. A script that names its change needs no `seen`. */
export interface Aim {
  readonly key: ConfigKey;
  readonly seen?: string;
}

/** The ids of some of a config's overrides, or all of them. */
export type Selection = Aim & { readonly ids?: readonly string[] };

type Undoable = Promise<{ undo: string }>;

/** Covers the override and the team's text that it was shown beside. */
export function fingerprintOf({ override, recording }: FollowedConfig): string {
  return md5Of(JSON.stringify([override, recording?.config?.md5]));
}

/** Undefined where only the whole text can be overridden. Teams often leave a YAML config's type at `text`. */
export function keyedTypeOf({ key, override, recording }: FollowedConfig): KeyedType | undefined {
  if (recording?.config?.encryptedDataKey) return undefined;
  const stated = override?.keys.length ? override.type : recording?.config?.type;
  return [stated, typeFromExtension(key.dataId)].find((type): type is KeyedType =>
    keyedTypes.some((keyed) => keyed === type),
  );
}

export class Overrides {
  private readonly medium: Medium<ConfigKey, Override>;

  constructor(private readonly team: Team) {
    const { core, configs } = team;
    this.medium = {
      kind: overridesKind,
      atomic: true,
      name: sayKey,
      fingerprint: (override) => md5Of(JSON.stringify(override)),
      async open(use) {
        const written: ConfigKey[] = [];
        const result = await core.transactionInSlices((transaction) =>
          use({
            read: (key) => configs.overrides.read(transaction, keyId(key)),
            write({ target, wanted }) {
              configs.overrides.write(transaction, keyId(target), wanted);
              written.push(target);
              return wanted;
            },
          }),
        );
        for (const key of written) configs.reloadOverride(key);
        return result;
      },
    };
  }

  /** Follows the config if no app has asked for it yet, and waits a moment for the team's answer. */
  async open(key: ConfigKey): Promise<FollowedConfig> {
    const followed = this.team.configs.follow(keyId(key));
    if (!followed) throw new ConfdeskError('invalid', say('follow.not-covered', { subject: sayKey(key) }));
    await this.team.fetcher.pending(followed);
    return followed;
  }

  /** Takes values as they were typed; null removes a key from what apps get. */
  async set(aim: Aim, values: readonly { key: string; value: string | null }[]): Undoable {
    const { followed, config, type, documents } = this.keysOf(await this.open(aim.key));
    if (activeWhole(followed.override) !== undefined)
      throw new ConfdeskError('conflict', say('follow.whole-is-on', { subject: followed.label }));
    const added = [...new Map(values.map(({ key, value }) => [key, value]))].map(([key, value]) =>
      value === null
        ? { key, literal: null, replaced: valueUnder(documents, { key, literal: null }) }
        : typedOverride(documents, type, key, value),
    );
    const kept = followed.override?.keys.filter(({ key }) => !added.some((one) => one.key === key)) ?? [];
    const wanted = { ...followed.override, key: followed.key, type, keys: [...kept, ...added] };
    const { misfit } = layOver(config.content, type, added);
    if (misfit) throw cannotOverride(misfit);
    return this.save(aim, followed, wanted);
  }

  /** Makes `content` what apps get: by the keys that differ from the team's text, or as a whole. */
  async edit(aim: Aim, content: string, asWhole: boolean): Undoable {
    const opened = await this.open(aim.key);
    const { override, key } = opened;
    if (asWhole || !keyedTypeOf(opened) || activeWhole(override) !== undefined) {
      const theirs = this.teamConfigOf(opened);
      if (content.trim() === '') throw new ConfdeskError('invalid', say('follow.empty'));
      const whole =
        content === theirs.content && activeKeys({ key, keys: override?.keys ?? [] }).length === 0
          ? undefined
          : { content, replacedMd5: theirs.md5 };
      return this.save(aim, opened, { keys: [], ...override, key, whole });
    }
    const { followed, config, type } = this.keysOf(opened);
    // The editor then shows an earlier text of the team's, whose old values must not become overrides.
    if (followed.composed.misfit) throw cannotOverride(followed.composed.misfit);
    const problem = parseConfig(content, type).problems.find(({ severity }) => severity === 'error');
    if (problem)
      throw new ConfdeskError('invalid', say('follow.edit-unparsable', { line: problem.line, reason: problem.reason }));
    const keys = overridesFor(config.content, content, type, activeKeys(override));
    if (!keys) throw cannotOverride(say('follow.not-by-keys'));
    const off = override?.keys.filter((one) => one.off && !keys.some((other) => idOf(other) === idOf(one))) ?? [];
    return this.save(aim, followed, { ...override, key, type, keys: [...keys, ...off] });
  }

  clear(selections: readonly Selection[]): Undoable {
    return this.change(selections, () => undefined);
  }

  turn(selections: readonly Selection[], on: boolean): Undoable {
    return this.change(selections, (one) => ({ ...one, off: on ? undefined : true }));
  }

  /** Says that mine still stands, now that the team's value has changed or moved. */
  keep(selections: readonly Selection[]): Undoable {
    return this.change(selections, (one, { recording, override }) => {
      if ('content' in one) return { ...one, replacedMd5: recording?.config?.md5 ?? '' };
      const { documents } = parseConfig(recording?.config?.content ?? '', override?.type ?? 'yaml');
      return recording && documents ? { ...one, replaced: valueUnder(documents, one) } : one;
    });
  }

  private change(
    selections: readonly Selection[],
    edit: <One extends Override['keys'][number] | NonNullable<Override['whole']>>(
      one: One,
      followed: FollowedConfig,
    ) => One | undefined,
  ): Undoable {
    const steps = selections.map((selection) => {
      const followed = this.team.configs.byId.get(keyId(selection.key));
      if (!followed?.override)
        throw new ConfdeskError('not-found', say('follow.no-override', { subject: sayKey(selection.key) }));
      const { override } = followed;
      const isChosen = (id: string): boolean => selection.ids?.includes(id) ?? true;
      const keys = override.keys.flatMap((one) => (isChosen(idOf(one)) ? (edit(one, followed) ?? []) : one));
      const whole = override.whole && isChosen(wholeId) ? edit(override.whole, followed) : override.whole;
      return stepFor(selection, followed, { ...override, keys, whole });
    });
    return this.team.core.plans.apply(this.medium, steps);
  }

  private save(aim: Aim, followed: FollowedConfig, wanted: Override): Undoable {
    const step = stepFor(aim, followed, wanted);
    const { text, misfit } = compose(followed.recording, wanted);
    if (text === undefined && misfit) throw cannotOverride(misfit);
    return this.team.core.plans.apply(this.medium, [step]);
  }

  private teamConfigOf(followed: FollowedConfig): TeamConfig {
    const { recording, label: subject } = followed;
    if (!recording) throw this.team.fetcher.unknown(followed);
    if (!recording.config) throw new ConfdeskError('not-found', say('follow.team-lacks', { subject }));
    return recording.config;
  }

  private keysOf(followed: FollowedConfig): {
    followed: FollowedConfig;
    config: TeamConfig;
    type: KeyedType;
    documents: Properties[];
  } {
    const [config, type] = [this.teamConfigOf(followed), keyedTypeOf(followed)];
    if (!type) throw new ConfdeskError('invalid', say('follow.has-no-keys', { subject: followed.label }));
    const { documents } = parseConfig(config.content, type);
    if (!documents) throw cannotOverride(say('follow.team-unparsable'));
    return { followed, config, type, documents };
  }
}

function stepFor({ seen }: Aim, followed: FollowedConfig, wanted: Override): Step<ConfigKey, Override> {
  if (seen !== undefined && seen !== fingerprintOf(followed))
    throw new ConfdeskError('conflict', say('follow.changed-meanwhile', { subject: followed.label }));
  return {
    target: followed.key,
    seen: followed.override,
    wanted: wanted.keys.length > 0 || wanted.whole ? wanted : undefined,
  };
}

function cannotOverride(why: Message): ConfdeskError {
  return new ConfdeskError('invalid', say('follow.cannot-override', { why }), { wholeWouldDo: true });
}
