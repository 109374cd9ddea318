import type { ConfigKey } from '../../model/config-key.ts';
import { Label, type Labels } from '../../model/label-rule.ts';
import type { Exchange } from '../trace/exchange.ts';
import type { Delivery } from '../trace/pushes.ts';
import { isOnThisMachine } from './this-machine.ts';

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

/** Why a client no longer counts as a listener: it said so, hung up, sent nothing for too long, or was cut off. */
export type ListeningEnd = 'unlistened' | 'left' | 'silent' | 'fault';

/** A request that failed, or that was answered too late for an SDK to be waiting still. */
export interface Setback {
  /** A `fault` was injected on purpose, which covers rate limits. */
  readonly cause: 'fault' | 'failing';
  readonly order: number;
}

/** All that is known about one client and one config. Fields named `order` are values of `Client.nextOrder`. */
export class Holding {
  /** From the client's last listen request: the only evidence of what it has. Empty means nothing. */
  reportedMd5: string | undefined;
  reportedAt = 0;
  /** The other MD5s that it was served after that report, the latest last. It may hold any of them. */
  servedSince: string[] | undefined;
  /** Stays true between two polls. */
  listening = false;
  listeningSince = 0;
  listeningEnd: ListeningEnd | undefined;
  /** Open polls or connections; in a group of look-alike processes, one for each. */
  watchers = 0;
  unwatchedAt = 0;
  /** Polls that were answered and have not been renewed. Beside another poll, that is a look-alike process. */
  pollsAway = 0;
  /** What the first of those polls reported, and when it was answered. */
  awayMd5 = '';
  awaySince = 0;
  /** When the content that it is due last changed. */
  changedOrder = 0;
  /** What became of the notice of that change. The client's next successful listen request starts afresh. */
  notice: 'sent' | 'dropped' | undefined;
  /** The MD5 last served, empty if the config was missing. */
  readMd5: string | undefined;
  readAt = 0;
  readOrder = 0;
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
  /** How it left. A fault sets this just before it cuts the connection. */
  departure: Exclude<ListeningEnd, 'unlistened'> | undefined;
  /** Of its latest read and its latest listen request, where those went wrong. */
  readonly setbacks: Record<'read' | 'listen', Setback | undefined> = { read: undefined, listen: undefined };
  /** Its reads and listen requests that a delay fault is holding now. */
  delayed = 0;
  /** Open connections and held polls. */
  attachments = 0;
  /** By `keyId`. */
  readonly holdings = new Map<string, Holding>();
  /** So that endless distinct keys cannot pile up between two timed sweeps. */
  sweepAtHoldings = 0;
  /** The wire log, oldest first. */
  readonly exchanges: Exchange[] = [];
  private lastOrder = 0;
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
      ...Object.fromEntries(Object.entries(labels).filter(([name]) => name !== Label.local)),
      [Label.id]: id,
      [Label.ip]: ip,
      ...(isOnThisMachine(identity) && { [Label.local]: 'true' }),
      ...(app && { [Label.app]: app }),
      ...(sdkVersion && { [Label.version]: sdkVersion }),
    };
    this.nickname = simulatedId ?? `${app || sdk || ip} #${number}`;
    this.lastSeenAt = this.arrivedAt = firstSeenAt;
  }

  /** Numbers this client's events, since several can fall into one millisecond. */
  nextOrder(): number {
    return ++this.lastOrder;
  }
}
