import type { Client, Protocol } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { matcherFor, pageOf, type Page } from './page.ts';
import { processesOf, verdictOn, type Standing } from './standing.ts';

export const clientFilters = ['all', 'behind', 'unknown', 'left'] as const;
export type ClientFilter = (typeof clientFilters)[number];

export interface ClientRow {
  readonly id: string;
  readonly nickname: string;
  readonly app: string;
  readonly ip: string;
  readonly sdk: string;
  readonly sdkVersion: string;
  readonly protocol: Protocol;
  readonly simulatedId?: string;
  /** More than one where look-alike HTTP processes poll for the same config. */
  readonly processes: number;
  readonly listening: number;
  /** How many of the configs that it listens to have these standings. The rest are current. */
  readonly behind: number;
  readonly unknown: number;
  readonly missing: number;
  readonly faulted: boolean;
  /** The held poll that ends first. */
  readonly poll?: { readonly since: number; readonly until: number };
  readonly lastSeenAt: number;
  readonly leftAt?: number;
  readonly departure?: Client['departure'];
}

export interface ClientList extends Page<ClientRow> {
  /** Before the text narrows them. */
  readonly counts: Record<ClientFilter, number>;
}

/** Real clients before simulated ones, which come in thousands, and those that have left last. */
export function listClients(core: Core, query: { filter: ClientFilter; text: string; page: number }): ClientList {
  const real: Client[] = [];
  const simulated: Client[] = [];
  const left: Client[] = [];
  for (const client of core.clients.list()) {
    (client.leftAt !== undefined ? left : client.identity.simulatedId ? simulated : real).push(client);
  }
  const present = real.concat(simulated);
  const worst = present.map((client) => worstOf(core, client));
  const behind = present.filter((_, index) => worst[index] === 'behind');
  const unknown = present.filter((_, index) => worst[index] === 'unknown');
  const lists = { all: present.concat(left.reverse()), behind, unknown, left };

  const matches = matcherFor(query.text);
  const found = query.text
    ? lists[query.filter].filter(({ nickname, identity: { app, ip, sdk, sdkVersion } }) =>
        matches(nickname, app, ip, `${sdk} ${sdkVersion}`),
      )
    : lists[query.filter];
  return {
    ...pageOf(found, query.page, (client) => rowOf(core, client)),
    counts: { all: lists.all.length, behind: behind.length, unknown: unknown.length, left: left.length },
  };
}

export function rowOf(core: Core, client: Client): ClientRow {
  const { id, nickname, lastSeenAt, leftAt, departure, identity } = client;
  const { app, ip, sdk, sdkVersion, protocol, simulatedId } = identity;
  const counts = { processes: 1, listening: 0, behind: 0, unknown: 0, missing: 0 };
  for (const holding of client.holdings.values()) {
    if (!holding.listening) continue;
    const { standing } = verdictOn(core, holding);
    counts.listening++;
    if (standing === 'behind' || standing === 'unknown' || standing === 'missing') counts[standing]++;
    counts.processes = Math.max(counts.processes, processesOf(holding));
  }
  const held = client.exchanges.find(({ outcome, heldUntil }) => outcome === 'pending' && heldUntil !== undefined);
  const poll = held?.heldUntil === undefined ? undefined : { since: held.at, until: held.heldUntil };
  const faulted = core.faults.on(client).length > 0;
  return {
    id,
    nickname,
    app,
    ip,
    sdk,
    sdkVersion,
    protocol,
    simulatedId,
    ...counts,
    faulted,
    poll,
    lastSeenAt,
    leftAt,
    departure,
  };
}

function worstOf(core: Core, client: Client): Standing | undefined {
  let worst: Standing | undefined;
  for (const holding of client.holdings.values()) {
    const standing = holding.listening ? verdictOn(core, holding).standing : undefined;
    if (standing === 'behind') return standing;
    if (standing === 'unknown') worst = standing;
  }
  return worst;
}
