/**
 * A Polaris client is what it says about itself, never its socket: the Go SDK reconnects for nearly every call. Java
 * sends no labels, so all Java apps at an address are one group. Go sends labels, its own id among them, but only when
 * it fetches, so its other calls are credited to the process that fits them best. A wrong guess costs no client its
 * content: every watch hears of every version, and each fetch is answered by its own labels.
 */
import { hash } from 'node:crypto';
import type { Client, ClientIdentity } from '../../core/clients/client.ts';
import type { Clients } from '../../core/clients/clients.ts';
import { Label, type Labels } from '../../model/label-rule.ts';
import { Code, refusal } from './codes.ts';
import { Processes } from './processes.ts';

const limits = { labels: 64, length: 256 };
const ipLabel = 'CLIENT_IP';

export interface Origin {
  readonly address: string;
  readonly userAgent: string;
}

/** What a request tells of its sender. */
export interface Clues {
  readonly labels?: Labels;
  readonly ip?: string;
  /** The `keyId` of the file that it fetches. */
  readonly fetched?: string;
  /** The `keyId`s of the files that it watches. */
  readonly watched?: readonly string[];
}

export class Identifier {
  /** Clients that sent labels, by the id of the group that they would be in without them. */
  private readonly labelled = new Map<string, Processes>();

  constructor(
    private readonly clients: Clients,
    private readonly now: () => number,
  ) {}

  identify({ address, userAgent }: Origin, { labels = {}, ip: statedIp, fetched, watched }: Clues): Client {
    const entries = Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1));
    if (
      entries.length > limits.labels ||
      [statedIp ?? '', ...entries.flat()].some((text) => text.length > limits.length)
    ) {
      throw refusal(Code.badTags, `A client can have ${limits.labels} labels of up to ${limits.length} characters.`);
    }
    const sdk = sdkOf(userAgent);
    const ip = labels[ipLabel] || statedIp || address;
    const groupId = `polaris:${statedIp || address}|${sdk}`;
    const describe = (): ClientIdentity => ({
      protocol: 'polaris',
      ip,
      address,
      app: labels[Label.app] ?? '',
      sdk,
      sdkVersion: labels.CLIENT_VERSION?.replace(/^v/, '') ?? '',
      labels: { ...labels, [ipLabel]: ip },
    });
    if (entries.length === 0) {
      // A script that leaves its labels out means to be a client without them.
      const known = fetched === undefined ? this.likeliest(groupId, watched) : undefined;
      return this.clients.arrive(known?.id ?? groupId, known ? () => known.identity : describe);
    }

    const id = `${groupId}|${hash('sha1', JSON.stringify(entries)).slice(0, 12)}`;
    const isNew = !this.clients.get(id);
    const client = this.clients.arrive(id, describe);
    if (isNew) {
      const processes = this.labelled.get(groupId) ?? new Processes(this.clients);
      this.labelled.set(groupId, processes);
      processes.add(client);
      if (fetched !== undefined) this.takeOver(client, groupId, fetched);
    }
    return client;
  }

  private likeliest(groupId: string, watched: readonly string[] | undefined): Client | undefined {
    const processes = this.labelled.get(groupId);
    return watched ? processes?.likeliestToWatch(watched, this.now()) : processes?.theOnlyOnePresent();
  }

  /** After a server restart, a Go app watches without a name until a change makes it fetch. */
  private takeOver(client: Client, groupId: string, fetched: string): void {
    const group = this.clients.get(groupId);
    if (!group || group.attachments > 0 || !group.holdings.get(fetched)?.listening) return;
    for (const { key, keyId, delivery, reportedMd5 } of group.holdings.values()) {
      Object.assign(this.clients.holding(client, key, keyId), { delivery, reportedMd5 });
      if (delivery) Object.assign(delivery, { clientId: client.id, nickname: client.nickname });
    }
    this.clients.forget(groupId);
  }
}

/** The SDKs go by their gRPC library's name, as in `grpc-java-netty/1.64.0`. */
function sdkOf(userAgent: string): string {
  return (/^(?:grpc-)?([\w+]{0,40})/.exec(userAgent)?.[1] ?? '').toLowerCase();
}
