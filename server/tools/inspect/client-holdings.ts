import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { grayNameOf } from '../../model/config.ts';
import { matcherFor, pageOf, type Page } from './page.ts';
import { md5Held, releaseDue, verdictOn, type Standing, type Verdict } from './standing.ts';

export interface HoldingRow extends Verdict {
  readonly key: ConfigKey;
  /** Both are empty for "no such config". */
  readonly heldMd5: string;
  readonly currentMd5: string;
  readonly gray?: string;
}

const ranks: Record<Standing, number> = { behind: 0, unknown: 1, outdated: 1, current: 2, read: 2, missing: 3 };

/** Which version of each config one client holds, with the problem cases first. */
export function listHoldings(core: Core, client: Client, query: { text: string; page: number }): Page<HoldingRow> {
  const matches = matcherFor(query.text);
  const found = [...client.holdings.values()]
    .filter(({ key }) => matches(key.dataId, key.group, key.namespace))
    .map((holding) => ({ holding, ...verdictOn(core, holding) }))
    .sort((a, b) => ranks[a.standing] - ranks[b.standing]);
  return pageOf(found, query.page, ({ holding, ...verdict }) => {
    const release = releaseDue(core, holding);
    return {
      key: holding.key,
      ...verdict,
      heldMd5: md5Held(holding),
      currentMd5: release?.md5 ?? '',
      gray: grayNameOf(release),
    };
  });
}
