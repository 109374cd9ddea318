import type { Client } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import type { Push, View } from '../../../core/registry/model.ts';
import type { Exchange } from '../../../core/trace/exchange.ts';
import { describeAddress, type Address, type ServiceKey } from '../../../model/service.ts';
import { groupedName } from '../../../wire/nacos-service-info.ts';

const lastRoutine = new WeakMap<Client, Map<string, Exchange>>();

export function aboutInstances(key: ServiceKey, addresses: readonly Address[]): string {
  const [first] = addresses;
  const what = first && addresses.length === 1 ? describeAddress(first) : `${addresses.length} instances`;
  return `${groupedName(key)}: ${what}`;
}

/** Keeps only the latest of a client's beats or refreshes, which would otherwise push all else out of its log. */
export function foldRoutine({ client, exchange }: { client: Client; exchange: Exchange }): void {
  let byOperation = lastRoutine.get(client);
  if (!byOperation) lastRoutine.set(client, (byOperation = new Map<string, Exchange>()));
  const earlier = byOperation.get(exchange.operation);
  byOperation.set(exchange.operation, exchange);
  const index = earlier ? client.exchanges.lastIndexOf(earlier) : -1;
  if (index >= 0) client.exchanges.splice(index, 1);
}

/** Logs each push under its client, and applies injected faults. `send` resolves with what went wrong, if anything. */
export function tracedPush(
  core: Core,
  client: Client,
  operation: string,
  key: ServiceKey,
  send: (view: View) => Promise<string | undefined>,
): Push {
  return async (view) => {
    const exchange = core.trace.begin(client, 'push', operation);
    exchange.note = aboutInstances(key, view.instances);
    const problem = core.faults.affects(client, 'drop-pushes')
      ? 'An injected fault dropped this push.'
      : await send(view);
    if (problem !== undefined) Object.assign(exchange, { outcome: 'failed', note: `${exchange.note}. ${problem}` });
    core.trace.finish(client, exchange, problem === undefined ? 200 : undefined);
    return problem === undefined;
  };
}

export const unacknowledged = 'The client did not acknowledge it.';
