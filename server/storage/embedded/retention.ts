import { hasRelease, liveReleases, type StoredConfig } from '../../model/config.ts';

/** What a revision costs beyond its content, so that the budget also bounds tiny configs. */
export const revisionOverheadBytes = 512;

export interface Retention {
  readonly maxAgeMs: number;
  readonly budgetBytes: number;
  /** How many of a config's latest revisions are kept regardless of age and budget; if deleted, only until `maxAgeMs`. */
  readonly keptPerConfig: number;
}

export const defaultRetention: Retention = {
  maxAgeMs: 30 * 24 * 60 * 60 * 1000,
  budgetBytes: 32 * 1024 * 1024,
  keptPerConfig: 20,
};

/** All that clean-up needs to know of a revision. */
export interface RevisionEntry {
  readonly id: number;
  readonly configId: number;
  readonly ordinal: number;
  readonly at: number;
  readonly size: number;
}

export interface History {
  readonly bytes: number;
  /** Oldest first. */
  entries(): Iterable<RevisionEntry>;
}

/** The revisions that must go for their age or for the budget, oldest first. */
export function expired(
  history: History,
  configs: readonly (StoredConfig | undefined)[],
  { maxAgeMs, budgetBytes, keptPerConfig }: Retention,
  now: number,
): RevisionEntry[] {
  const found: RevisionEntry[] = [];
  let excess = history.bytes - budgetBytes;
  for (const entry of history.entries()) {
    const isOld = entry.at < now - maxAgeMs;
    if (excess <= 0 && !isOld) break;
    const config = configs[entry.configId];
    if (!config) continue;
    const isDeleted = !hasRelease(config);
    const isAmongLast = entry.ordinal > config.revisionCount - keptPerConfig;
    if ((isAmongLast && !(isDeleted && isOld)) || isLive(entry, config)) continue;
    excess -= entry.size + revisionOverheadBytes;
    found.push(entry);
  }
  return found;
}

export function isLive({ ordinal }: RevisionEntry, config: StoredConfig): boolean {
  return liveReleases(config).some((release) => release.ordinal === ordinal);
}
