import type { Details } from '../../formats/config-details.ts';
import { matchesRule, type Labels } from '../../formats/label-rule.ts';
import {
  hasRelease,
  type Author,
  type GrayRelease,
  type GrayTarget,
  type Release,
  type StoredConfig,
} from '../../storage/records.ts';

export { hasRelease, type Details };
export type {
  Author,
  ContentRef,
  GrayRelease,
  GrayTarget,
  Release,
  StoredConfig,
  StoredRevision,
} from '../../storage/records.ts';

export const consoleAuthor: Author = { via: 'console' };

/** The one rule for what a client gets. Reads and listens must share it, or clients refetch forever. */
export function releaseFor(config: StoredConfig | undefined, labels: Labels): Release | GrayRelease | undefined {
  if (!config) return undefined;
  for (const gray of config.grays) if (matchesRule(gray.rule, labels)) return gray;
  return config.formal;
}

/** The release that a publish to this gray target, or without one, replaces. */
export function releaseIn(config: StoredConfig | undefined, gray: GrayTarget | undefined): Release | undefined {
  return gray ? config?.grays.find(({ name }) => name === gray.name) : config?.formal;
}

/** Sorts gray releases into the order in which they are tried. */
export function grayOrder(a: GrayTarget, b: GrayTarget): number {
  return b.priority - a.priority || (a.name < b.name ? -1 : 1);
}

/** Empty for a missing config, as clients report it. */
export function md5For(config: StoredConfig | undefined, labels: Labels): string {
  return releaseFor(config, labels)?.md5 ?? '';
}

export function grayNameOf(release: Release | GrayRelease | undefined): string | undefined {
  return release && 'name' in release ? release.name : undefined;
}

/** False for a deleted config, of which only the history remains. */
export function exists(config: StoredConfig): boolean {
  return hasRelease(config) || config.draft !== undefined;
}

/** For a publish that must leave these details and no others. */
export function exactly(details: Details): Details {
  return { description: '', appName: '', tags: '', use: '', effect: '', schema: '', ...details };
}
