import type { Core } from '../../core/index.ts';
import { keyOf, type ConfigKey } from '../../model/config-key.ts';
import { exists } from '../../model/config.ts';
import { nameMatcher } from './listing.ts';

const maxFound = 20;

/** Configs of any namespace whose name holds the text. The shortest come first, so an exact name is never cut off. */
export function findByName({ configs }: Core, text: string): ConfigKey[] {
  const isNamed = nameMatcher(text);
  const best: ConfigKey[] = [];
  for (const config of configs.all()) {
    const { length } = config.dataId;
    if (length >= (best[maxFound - 1]?.dataId.length ?? Infinity)) continue;
    if (!exists(config) || !isNamed(config.dataId.toLowerCase())) continue;
    best.splice(best.findLastIndex(({ dataId }) => dataId.length <= length) + 1, 0, keyOf(config));
    best.length = Math.min(best.length, maxFound);
  }
  return best;
}
