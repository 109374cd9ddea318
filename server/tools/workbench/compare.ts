import type { Entry } from './catalog.ts';

export interface Difference {
  readonly group: string;
  readonly dataId: string;
  /** `details` means equal content with another type or description. */
  readonly state: 'content' | 'details' | 'left-only' | 'right-only';
}

const nameOf = ({ config }: Entry): string => `${config.group}\0${config.dataId}`;
const published = (entries: readonly Entry[]): Entry[] => entries.filter(({ config }) => config.formal);

/** Compares formal releases. Those in both namespaces come first. */
export function compareNamespaces(
  left: readonly Entry[],
  right: readonly Entry[],
): { same: number; differences: Difference[] } {
  const unpaired = new Map(published(right).map((entry) => [nameOf(entry), entry.config]));
  const differing: Difference[] = [];
  const alone: Difference[] = [];
  let same = 0;
  for (const entry of published(left)) {
    const { group, dataId, formal, details } = entry.config;
    const other = unpaired.get(nameOf(entry));
    unpaired.delete(nameOf(entry));
    if (!other) alone.push({ group, dataId, state: 'left-only' });
    else if (formal?.hash !== other.formal?.hash) differing.push({ group, dataId, state: 'content' });
    else if (details.type === other.details.type && (details.description ?? '') === (other.details.description ?? ''))
      same++;
    else differing.push({ group, dataId, state: 'details' });
  }
  for (const { group, dataId } of unpaired.values()) alone.push({ group, dataId, state: 'right-only' });
  return { same, differences: differing.concat(alone) };
}
