import type { ConfigKey } from '../../model/config-key.ts';
import { Label, type Labels } from '../../model/label-rule.ts';
import type { Exchange } from '../trace/exchange.ts';
import type { Delivery } from '../trace/pushes.ts';

/** A protocol's id, followed by the transport where clients differ by it, as in `nacos-http` and `nacos-grpc`. */
export type Protocol = string;

export interface ClientIdentity {
  readonly protocol: Protocol;
  /** As the client states it. For gray rules and display only, never for trust. */
  readonly ip: string;
  /** The socket's address. */
  readonly address: string;
  readonly app: string;
  /** Such as `java`, `go` or `curl`; empty if unknown. */
  readonly sdk: string;
  readonly sdkVersion: string;
  /** Beyond those that the fields above give. */
  readonly labels: Labels;
  /** The simulator's name for it. */
  readonly simulatedId?: string;
}

/** What a client says that it holds, when asked. */
export interface ClientReport {
  readonly snapshotDir: string;
  readonly values: readonly { key: ConfigKey; source: 'memory' | 'snapshot'; content: string | null; md5: string }[];
}

/** All that is known about one client and one config. */
export class Holding {
  /** From the client's last listen request: the only evidence of what it has. Empty means nothing. */
  reportedMd5: string | undefined;
  reportedAt = 0;
  /** Stays true between two polls. */
  listening = false;
  listeningSince = 0;
  /** Open polls or connections; in a group of look-alike processes, one for each. */
  watchers = 0;
  unwatchedAt = 0;
  /** The MD5 last served, empty if the config was missing. */
  readMd5: string | undefined;
  readAt = 0;
  reads = 0;
  /** How many reads in a row, each soon after the last, got the same content. */
  repeatedReads = 0;
  /** The latest push meant for this client. */
  delivery: Delivery | undefined;

  constructor(
    readonly client: Client,
    readonly key: ConfigKey,
    readonly keyId: string,
  ) {}
}

/**
 * A gRPC connection, or all HTTP processes that look alike: a poll and its fetch arrive on different sockets
 * and must resolve to the same release.
 */
export class Client {
  labels: Labels;
  nickname: string;
  /** The account that it logged in with. Only a client on another machine has one. */
  account: string | undefined;
  lastSeenAt: number;
  /** Later than `firstSeenAt` if it left and came back, as an HTTP app does at each restart. */
  arrivedAt: number;
  /** When it disconnected or fell silent. */
  leftAt: number | undefined;
  /** Open connections and held polls. */
  attachments = 0;
  /** By `keyId`. */
  readonly holdings = new Map<string, Holding>();
  /** So that endless distinct keys cannot pile up between two timed sweeps. */
  sweepAtHoldings = 0;
  /** The wire log, oldest first. */
  readonly exchanges: Exchange[] = [];
  /** Set by protocols whose clients can be asked what they hold. */
  inspect: ((keys: readonly ConfigKey[]) => Promise<ClientReport>) | undefined;

  constructor(
    readonly id: string,
    readonly identity: ClientIdentity,
    readonly firstSeenAt: number,
    number: number,
  ) {
    const { ip, app, sdk, sdkVersion, labels, simulatedId } = identity;
    this.labels = {
      ...labels,
      [Label.id]: id,
      [Label.ip]: ip,
      ...(app && { [Label.app]: app }),
      ...(sdkVersion && { [Label.version]: sdkVersion }),
    };
    this.nickname = simulatedId ?? `${app || sdk || 'client'} #${number}`;
    this.lastSeenAt = this.arrivedAt = firstSeenAt;
  }
}
