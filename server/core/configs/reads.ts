import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { grayNameOf, releaseFor, type Release, type StoredConfig } from '../../model/config.ts';
import { Label } from '../../model/label-rule.ts';
import type { Client } from '../clients/client.ts';
import type { Clients } from '../clients/clients.ts';
import type { Serving } from '../serving.ts';
import type { Exchange } from '../trace/exchange.ts';
import type { Pushes } from '../trace/pushes.ts';

/** Equal reads further apart than this are ordinary polling, not a loop. */
const repeatGapMs = 2000;
/** Bounds what is kept for a client that reads one version after another and never reports. */
const maxServedSince = 8;

export interface Served {
  readonly config: StoredConfig;
  readonly release: Release;
  readonly gray: string | undefined;
  readonly content: string;
}

/** Answers clients' reads, and records which release each client was given. */
export class Reads {
  constructor(
    private readonly serving: Serving,
    private readonly clients: Clients,
    private readonly pushes: Pushes,
  ) {}

  /** A read that names a `tag` gets a gray release or nothing, never the formal one. */
  serve(client: Client, key: ConfigKey, exchange: Exchange, tag?: string): Served | undefined {
    const id = keyId(key);
    exchange.key = key;
    const config = this.serving.read(id, client);
    let release = releaseFor(config, tag === undefined ? client.labels : { ...client.labels, [Label.tag]: tag });
    const gray = grayNameOf(release);
    if (tag !== undefined && gray === undefined) release = undefined;
    const md5 = release?.md5 ?? '';

    const holding = this.clients.holding(client, key, id);
    const repeated = holding.readMd5 === md5 && exchange.at - holding.readAt < repeatGapMs;
    holding.repeatedReads = repeated ? holding.repeatedReads + 1 : 0;
    holding.readMd5 = md5;
    holding.readAt = exchange.at;
    holding.readOrder = client.nextOrder();
    holding.reads++;
    if (holding.reportedMd5 !== undefined && md5 !== (holding.servedSince?.at(-1) ?? holding.reportedMd5)) {
      holding.servedSince = [...(holding.servedSince ?? []).slice(1 - maxServedSince), md5];
    }
    this.pushes.fetched(holding, md5);

    exchange.key = holding.key;
    exchange.tag = tag;
    exchange.md5 = md5;
    exchange.gray = gray;
    if (config && release) return { config, release, gray, content: this.serving.text(release) };
    exchange.outcome = 'missing';
    return undefined;
  }
}
