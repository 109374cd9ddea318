import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { grayNameOf } from '../../model/config.ts';
import { matcherFor, pageOf, type Page } from './page.ts';
import { holdupOf, md5Held, releaseDue, standingOf, type Holdup, type Standing } from './standing.ts';

export interface HoldingRow {
  readonly key: ConfigKey;
  readonly standing: Standing;
  readonly holdup?: Holdup;
  /** Both are empty for "no such config". */
  readonly heldMd5: string;
  readonly currentMd5: string;
  readonly gray?: string;
}

const ranks: Record<Standing, number> = { behind: 0, outdated: 1, current: 2, read: 2, missing: 3 };

/** Which version of each config one client holds, with the problem cases first. */
export function listHoldings(core: Core, client: Client, query: { text: string; page: number }): Page<HoldingRow> {
  const matches = matcherFor(query.text);
  const found = [...client.holdings.values()]
    .filter(({ key }) => matches(key.dataId, key.group, key.namespace))
    .map((holding) => ({ holding, standing: standingOf(core, holding) }))
    .sort((a, b) => ranks[a.standing] - ranks[b.standing]);
  return pageOf(found, query.page, ({ holding, standing }) => {
    const release = releaseDue(core, holding);
    return {
      key: holding.key,
      standing,
      holdup: standing === 'behind' ? holdupOf(core, holding) : undefined,
      heldMd5: md5Held(holding),
      currentMd5: release?.md5 ?? '',
      gray: grayNameOf(release),
    };
  });
}
