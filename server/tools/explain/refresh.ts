/** What a running app would make of a published edit. */
import { basename } from 'node:path';
import { eraOf } from '../../client/layouts/index.ts';
import { changedKeys, mergeDocuments, type KeyChange, type Properties } from '../../formats/parse.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { describeApp, type AppRequest } from './app.ts';
import type { Surroundings } from './run.ts';
import { Notes, StartFailure } from './notes.ts';
import { Workspace } from './project/workspace.ts';
import { listOf, listReplacer } from './properties.ts';
import { Environment } from './spring/environment.ts';
import { NacosConfigs, type NacosOptions } from './spring/nacos-configs.ts';
import type { Source } from './spring/source.ts';
import { start } from './spring/start.ts';

export interface RefreshedKey {
  readonly key: string;
  /** How the refresh event names it, if it does. */
  readonly reported?: KeyChange['change'];
  /** What a plain `@Value` field holds, before and after. Null: nothing to inject. */
  readonly before: string | null;
  /** What a `@RefreshScope` bean is rebuilt with. */
  readonly after: string | null;
  /** What a `@ConfigurationProperties` bean holds afterwards. */
  readonly bound: string | null;
  /** The higher source, by its short name, that keeps the edit of this key from mattering. */
  readonly hiddenBy?: string;
  /** The secret that the value is built from, so that presenter mode hides it too. */
  readonly secretBehind?: string;
}

export interface RefreshPreview {
  readonly outcome:
    | 'refreshes'
    | 'start-fails'
    | 'not-loaded'
    | 'not-listening'
    | 'failover'
    | 'invalid-drops-keys'
    | 'invalid-keeps-keys';
  readonly keys: RefreshedKey[];
}

export async function previewRefresh(
  request: AppRequest,
  { server, home }: Surroundings,
  edit: { key: ConfigKey; content: string },
  workspace = new Workspace(home),
): Promise<RefreshPreview> {
  const notes = new Notes();
  const app = await describeApp(request, workspace, notes);
  const sourcesWith = (edited?: NacosOptions['edit']): Promise<Source[] | undefined> =>
    start(app, new NacosConfigs({ ...app, server, home, notes, edit: edited }), notes).then(
      ({ sources }) => sources,
      (error: unknown) => {
        if (error instanceof StartFailure) return undefined;
        throw error;
      },
    );
  const isEdited = ({ nacos }: Source): boolean => nacos !== undefined && keyId(nacos) === keyId(edit.key);

  const before = await sourcesWith();
  if (!before) return { outcome: 'start-fails', keys: [] };
  const facts = before.find(isEdited)?.nacos;
  if (!facts) return { outcome: 'not-loaded', keys: [] };
  if (!facts.refreshes) return { outcome: 'not-listening', keys: [] };
  const listenerSkipsFailover = eraOf({ sdk: 'java', version: app.client }).listener === 'never';
  const beatsFailover = facts.loadedBy === 'bootstrap' && app.release.usesPushedText && listenerSkipsFailover;
  if (facts.origin === 'failover' && !beatsFailover) return { outcome: 'failover', keys: [] };

  const fresh = await sourcesWith({ ...edit, beatsFailover });
  const isInvalid = !fresh || fresh.find(isEdited)?.nacos?.status === 'invalid';
  if (!fresh || (isInvalid && facts.loadedBy === 'import')) return { outcome: 'invalid-keeps-keys', keys: [] };
  const [old, now] = [new Environment(before, app.boot), new Environment(replaceInPlace(before, fresh), app.boot)];
  return { outcome: isInvalid ? 'invalid-drops-keys' : 'refreshes', keys: compare(old, now, isEdited) };
}

/** A refresh replaces sources by name, adds new ones below their neighbour, and removes none. */
function replaceInPlace(before: readonly Source[], fresh: readonly Source[]): Source[] {
  const isPresent = ({ inactive, nacos }: Source): boolean =>
    inactive === undefined && (nacos?.loadedBy !== 'import' || nacos.status === 'loaded');
  const sources = before.filter(isPresent);
  let place = 0;
  for (const source of fresh.filter(isPresent)) {
    const existing = sources.findIndex(({ name }) => name === source.name);
    if (existing >= 0) place = existing;
    sources.splice(place++, existing >= 0 ? 1 : 0, source);
  }
  return sources;
}

function compare(old: Environment, now: Environment, isEdited: (source: Source) => boolean): RefreshedKey[] {
  const changesIn = (include: (source: Source) => boolean): KeyChange[] => {
    const overlay = ({ sources }: Environment): Properties =>
      mergeDocuments(
        sources
          .filter(include)
          .map(({ properties }) => properties)
          .reverse(),
      );
    return changedKeys(overlay(old), overlay(now));
  };
  const isWatched = ({ kind }: Source): boolean => kind !== 'system-properties' && kind !== 'environment';
  const reported = new Map(changesIn(isWatched).map(({ key, change }) => [key, change]));
  const edited = new Set(changesIn(isEdited).map(({ key }) => key));
  const keys = new Set(
    [old, now].flatMap(({ sources }) => sources.flatMap(({ properties }) => [...properties.keys()])),
  );

  return [...keys].flatMap((key): RefreshedKey[] => {
    const [before = null, after = null] = [old, now]
      .map((each) => each.get(key))
      .map((value) => (typeof value === 'string' ? value : null));
    if (before === after && !reported.has(key) && !edited.has(key)) return [];
    const winner = now.lookUp(key)[0]?.source;
    const hiddenBy =
      before === after && winner && !isEdited(winner) ? (winner.nacos?.dataId ?? basename(winner.name)) : undefined;
    const secretBehind = old.secretBehind(key) ?? now.secretBehind(key);
    return [{ key, reported: reported.get(key), before, after, bound: rebound(key, old, now), hiddenBy, secretBehind }];
  });
}

/** Rebinding fills the existing object: a removed key leaves its old value, but a list is replaced whole. */
function rebound(key: string, old: Environment, now: Environment): string | null {
  const [entry] = now.spellingsOf(key);
  if (entry) return listReplacer(now, entry) ? null : (now.bind(key) ?? null);
  const list = listOf(key);
  return list !== undefined && now.listSupplier(list) ? null : (old.bind(key) ?? null);
}
