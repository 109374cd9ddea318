import { nameId } from '../../model/config-key.ts';
import type { StoredConfig } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Entry } from './catalog.ts';

export interface Difference {
  readonly group: string;
  readonly dataId: string;
  /** `details` means equal content with another type or description. */
  readonly state: 'content' | 'details' | 'left-only' | 'right-only';
}

const published = (entries: readonly Entry[]): StoredConfig[] =>
  entries.map(({ config }) => config).filter(({ formal }) => formal);

/** Compares formal releases. Those in both namespaces come first. */
export async function compareNamespaces(
  left: readonly Entry[],
  right: readonly Entry[],
): Promise<{ same: number; differences: Difference[] }> {
  const [lefts, rights] = [published(left), published(right)];
  const unpaired = new Map<string, StoredConfig>();
  await inSlices(rights, (config) => unpaired.set(nameId(config), config));
  const differing: Difference[] = [];
  const alone: Difference[] = [];
  let same = 0;
  await inSlices(lefts, (config) => {
    const { group, dataId, formal, details } = config;
    const other = unpaired.get(nameId(config));
    unpaired.delete(nameId(config));
    if (!other) alone.push({ group, dataId, state: 'left-only' });
    else if (formal?.hash !== other.formal?.hash) differing.push({ group, dataId, state: 'content' });
    else if (details.type === other.details.type && (details.description ?? '') === (other.details.description ?? ''))
      same++;
    else differing.push({ group, dataId, state: 'details' });
  });
  for (const { group, dataId } of unpaired.values()) alone.push({ group, dataId, state: 'right-only' });
  return { same, differences: differing.concat(alone) };
}
