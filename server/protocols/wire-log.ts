/** How the wire log tells of services and of pushes that carry their data. */
import type { Client } from '../core/clients/client.ts';
import type { Core } from '../core/index.ts';
import type { Push, View } from '../core/registry/model.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import { say, type Message } from '../model/messages/message.ts';
import { describeAddress, type Address, type ServiceKey } from '../model/service.ts';
import { groupedName } from '../wire/nacos-service-info.ts';

const lastRoutine = new WeakMap<Client, Map<string, Exchange>>();

export function aboutInstances(key: ServiceKey, addresses: readonly Address[]): Message {
  const [first] = addresses;
  const what =
    first && addresses.length === 1
      ? describeAddress(first)
      : say('services.instance-count', { count: addresses.length });
  return say('services.note-subject', { service: groupedName(key), what });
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

/** Logs a push under its client, and applies injected faults. `send` resolves with what went wrong, if anything. */
export async function tracePush(
  core: Core,
  client: Client,
  operation: string,
  subject: Message,
  send: () => Promise<Message | undefined>,
): Promise<boolean> {
  const exchange = core.trace.begin(client, 'push', operation);
  exchange.note = subject;
  const problem = core.faults.affects(client, 'drop-pushes') ? say('clients.push-dropped') : await send();
  if (problem !== undefined)
    Object.assign(exchange, { outcome: 'failed', note: say('services.note-push-failed', { subject, problem }) });
  core.trace.finish(client, exchange, problem === undefined ? 200 : undefined);
  return problem === undefined;
}

/** `tracePush` for each of a subscriber's lists. */
export function tracedPush(
  core: Core,
  client: Client,
  operation: string,
  key: ServiceKey,
  send: (view: View) => Promise<Message | undefined>,
): Push {
  return (view) => tracePush(core, client, operation, aboutInstances(key, view.instances), () => send(view));
}

export const unacknowledged = say('clients.push-unacknowledged');
