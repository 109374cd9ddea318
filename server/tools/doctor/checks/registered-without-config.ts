import type { Client } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import type { Examination, Symptom } from '../check.ts';

/** Spring asks for its configs before it registers, but other apps do it the other way round. */
const patienceMs = 10_000;

/**
 * An app uses the registry and not the config center, as Spring does when its version or mode loads nothing. SDKs use
 * separate connections for the two and name no process, so this speaks only when no config client can be that app.
 */
export function* registeredWithoutConfig({ core, clients, now }: Examination): Iterable<Symptom> {
  const registrants = registrantsOf(core, now);
  if (registrants.size === 0) return;
  const askers = clients.filter(({ holdings, identity }) => holdings.size > 0 && !identity.simulatedId);
  for (const alike of groupAlike(registrants.keys())) {
    const [first] = alike;
    if (!first) continue;
    const candidates = askers.filter((asker) => couldBeOneApp(first, asker));
    if (candidates.length >= (first.identity.protocol === 'nacos-grpc' ? alike.length : 1)) continue;
    // There are too few to go round. An app's config is usually named after its service, which may tell who lacks one.
    const dataIds = candidates.flatMap(({ holdings }) => [...holdings.values()].map(({ key }) => key.dataId));
    const lacking = alike.filter((client) => !dataIds.some((id) => id.startsWith(registrants.get(client) ?? '')));
    if (lacking.length > alike.length - candidates.length) continue;
    for (const client of lacking) {
      const service = registrants.get(client) ?? '';
      yield { kind: 'no-config', severity: 'note', about: service, facts: { service }, client };
    }
  }
}

/** With the name of one service that each has registered. */
function registrantsOf(core: Core, now: number): Map<Client, string> {
  const registrants = new Map<Client, string>();
  for (const service of core.registry.services.list()) {
    for (const {
      caller: { client },
      lease,
    } of service.registrations.values()) {
      if (!client || lease === 'persistent' || client.identity.simulatedId || client.holdings.size > 0) continue;
      // SOFA's clients have no config center to ask.
      if (client.identity.protocol === 'sofa-bolt') continue;
      if (client.leftAt === undefined && now - client.firstSeenAt > patienceMs)
        registrants.set(client, service.key.name);
    }
  }
  return registrants;
}

function groupAlike(clients: Iterable<Client>): Iterable<Client[]> {
  const groups = new Map<string, Client[]>();
  for (const client of clients) {
    const { protocol, address, app, sdk, sdkVersion } = client.identity;
    const id = [protocol, address, app, sdk, sdkVersion].join('\0');
    const group = groups.get(id) ?? [];
    groups.set(id, group);
    group.push(client);
  }
  return groups.values();
}

function couldBeOneApp({ identity: naming }: Client, { identity: config, leftAt }: Client): boolean {
  if (naming.address !== config.address || (naming.app && config.app && naming.app !== config.app)) return false;
  // An HTTP client that only read is soon counted as gone, and Node's naming client calls itself Java.
  if (naming.protocol !== 'nacos-grpc') return config.protocol === naming.protocol;
  return leftAt === undefined && naming.sdk === config.sdk && naming.sdkVersion === config.sdkVersion;
}
