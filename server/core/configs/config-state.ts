/** Configs as the targets of a plan: what their state is, and when two states are the same. */
import type { ConfigKey } from '../../model/config-key.ts';
import { exists, hasRelease, type StoredConfig } from '../../model/config.ts';
import { fingerprintJson } from '../plans/plan.ts';

export interface ConfigTarget extends ConfigKey {
  /** The change leaves the draft alone, so the draft is no part of the state and may be edited meanwhile. */
  readonly ignoreDraft?: boolean;
}

/** What a page saw of a config, and sends back with its change. */
export interface SeenConfig extends ConfigTarget {
  readonly fingerprint: string;
}

export interface ConfigState extends StoredConfig {
  /** By hash, text that the store may lack: text not saved yet, or a replaced draft, which history does not keep. */
  readonly texts?: ReadonlyMap<string, string>;
}

/** A deleted config has no state, just as one that never existed. */
export function stateOf(config: StoredConfig | undefined, { ignoreDraft }: ConfigTarget): ConfigState | undefined {
  const state = config?.draft && ignoreDraft ? { ...config, draft: undefined } : config;
  return state && exists(state) ? state : undefined;
}

/** Covers content, details, gray releases and the draft, and reads no text. Times, authors and versions do not count. */
export function fingerprintConfig(config: StoredConfig): string {
  const { formal, grays, details, draft } = config;
  const parts = [
    formal && [formal.hash, formal.encryptedDataKey],
    grays.map(({ hash, encryptedDataKey, name, priority, rule }) => [
      [hash, encryptedDataKey, name, priority],
      rule.map(({ label, operator, values }) => [label, operator, values]),
    ]),
    hasRelease(config) && sorted(details),
    draft && [draft.md5, draft.baseMd5, sorted(draft.details ?? {})],
  ];
  return fingerprintJson(parts);
}

/** The fields that have a value, in an order that does not depend on how the object was built. */
function sorted(fields: object): unknown[] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== '')
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
