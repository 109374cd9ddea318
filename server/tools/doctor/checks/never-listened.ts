import type { Client } from '../../../core/clients/client.ts';
import { verdictOn } from '../../inspect/standing.ts';
import type { Examination, Symptom } from '../check.ts';
import { frameworkBehind } from '../optional-lookups.ts';

/** Spring reads its configs first, and listens only once the app is up. */
const startUpMs = 30_000;
const sdks = new Set(['java', 'go', 'python', 'node', 'rust', 'csharp', 'c++']);

/** A running app read a config and will never hear of a change to it. */
export function* neverListened({ core, clients, now }: Examination): Iterable<Symptom> {
  for (const client of clients) {
    if (client.leftAt !== undefined || !isApp(client)) continue;
    for (const holding of client.holdings.values()) {
      const { key, readMd5, readAt, reportedMd5 } = holding;
      if (reportedMd5 !== undefined || readMd5 === undefined || readAt < client.arrivedAt) continue;
      if (frameworkBehind(key)) continue;
      const { standing } = verdictOn(core, holding);
      if (standing === 'outdated') yield { kind: 'outdated', severity: 'warning', key, client };
      else if (standing === 'read' && now - readAt > startUpMs)
        yield { kind: 'unlistened', severity: 'note', key, client };
    }
  }
}

/** Nobody expects curl or a script to listen. */
function isApp({ identity: { protocol, sdk, sdkVersion } }: Client): boolean {
  return protocol === 'nacos-grpc' || (sdks.has(sdk) && (protocol !== 'nacos-http' || sdkVersion !== ''));
}
