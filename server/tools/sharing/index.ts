import { randomBytes } from 'node:crypto';
import type { Server } from 'node:net';
import { trustableRange } from '../../core/access/trusted-networks.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { hostAndPort, Ports } from '../../net/ports.ts';
import { Turns } from '../../runtime/turns.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { addressesFor, isWildcard } from './addresses.ts';
import { containerNetworks, ownAddresses } from './interfaces.ts';

const viewerPortOffset = 3000;
/** Node has no event for an interface that comes or goes. */
const followIntervalMs = 2000;

/** `problem` is English text in `startServer`'s result and on the command line, and a message in the console. */
export interface SharedAddress<Problem = string> {
  /** The interface's name. */
  readonly network: string;
  /** What an SDK on that network takes as its server address. */
  readonly serverAddr: string;
  readonly viewerLink: string;
  /** Why the ports could not be opened on it. */
  readonly problem: Problem | undefined;
}

export interface TrustStatus {
  /** Whether this machine's container networks are trusted, also those that are made later. */
  readonly containers: boolean;
  /** The ranges that the user named. */
  readonly named: readonly string[];
  /** All that are trusted now. */
  readonly ranges: readonly string[];
  /** This machine's addresses in them. */
  readonly addresses: readonly Pick<SharedAddress<Message>, 'serverAddr' | 'problem'>[];
}

interface Session {
  readonly host: string;
  readonly secret: string;
  readonly viewer: Ports;
}

/**
 * Opens the Nacos ports and the viewer's port to other machines, and the Nacos ports alone to trusted networks. Nothing
 * about it is stored: a restart ends it.
 */
export class Sharing implements Tool {
  private session: Session | undefined;
  private namedRanges: readonly string[] = [];
  private trustsContainers = false;
  private follower: NodeJS.Timeout | undefined;
  private readonly turns = new Turns();

  constructor(private readonly host: ToolHost) {}

  /** Absent while sharing is off. */
  status(): { host: string; addresses: SharedAddress<Message>[] } | undefined {
    if (!this.session) return undefined;
    const { host, secret, viewer } = this.session;
    const { nacos } = this.host.ports;
    const addresses = addressesFor(host).map(({ address, network }) => ({
      network,
      serverAddr: hostAndPort(address, nacos.basePort),
      // In the fragment, which no server, log or referrer gets.
      viewerLink: `http://${hostAndPort(address, viewer.basePort)}/#${secret}`,
      problem: nacos.problemOn(address) ?? viewer.problemOn(address),
    }));
    return { host, addresses };
  }

  trustStatus(): TrustStatus {
    const { nacos } = this.host.ports;
    return {
      containers: this.trustsContainers,
      named: this.namedRanges,
      ranges: this.host.core.access.trusted.list(),
      addresses: this.trustedAddresses().map((address) => ({
        serverAddr: hostAndPort(address, nacos.basePort),
        problem: nacos.problemOn(address),
      })),
    };
  }

  /** Lets these private ranges in without an account, and listens on this machine's addresses in them. */
  trust(ranges: readonly string[]): Promise<void> {
    return this.change(() => {
      this.namedRanges = ranges.map((range) => trustableRange(range).text);
      return this.follow();
    });
  }

  trustContainers(on: boolean): Promise<void> {
    return this.change(() => {
      this.trustsContainers = on;
      return this.follow();
    });
  }

  /** `host` is one of this machine's addresses, or a wildcard. Each start makes a new link. */
  start(host: string, createViewer: (secret: string) => Server): Promise<void> {
    return this.change(async () => {
      if (this.session?.host === host) return;
      if (!isWildcard(host) && addressesFor(host).length === 0) {
        throw new ConfdeskError('invalid', say('access.no-such-address', { host }));
      }
      await this.end();
      // Chat apps drop a final `-` or `_` from a link.
      const secret = randomBytes(16).toString('hex');
      const viewer = await this.openViewer(() => createViewer(secret));
      this.session = { host, secret, viewer };
      await this.follow();

      const problems = this.status()?.addresses.map(({ problem }) => problem) ?? [];
      if (problems[0] === undefined || problems.includes(undefined)) return;
      await this.end();
      throw new ConfdeskError('port-taken', problems[0]);
    });
  }

  /** Ends trust too. Cuts every connection from another machine, and no other. */
  stop(): Promise<void> {
    return this.change(() => {
      this.namedRanges = [];
      this.trustsContainers = false;
      return this.end();
    });
  }

  close(): Promise<void> {
    return this.stop();
  }

  /** Tries a fixed offset from the Nacos port, which suits firewalls and containers, and else takes any free port. */
  private async openViewer(createServer: () => Server): Promise<Ports> {
    const { core, ports } = this.host;
    const open = async (port: number): Promise<Ports> => {
      const viewer = new Ports([{ name: 'viewer', offset: 0, createServer }], ports.nacos.host, port, core.changes);
      await viewer.start();
      return viewer;
    };
    return open(ports.nacos.basePort + viewerPortOffset).catch(() => open(0));
  }

  /** Brings the listeners and the trusted ranges in line with what was asked for and with this machine's networks. */
  private async follow(): Promise<void> {
    const { session, namedRanges, trustsContainers } = this;
    if (session || trustsContainers || namedRanges.length > 0) {
      this.follower ??= setInterval(() => void this.turns.take(() => this.follow()), followIntervalMs).unref();
    } else {
      clearInterval(this.follower);
      this.follower = undefined;
    }
    const bridges = trustsContainers ? containerNetworks() : [];
    this.host.core.access.trusted.set([...namedRanges, ...bridges.map(({ range }) => range)]);
    const shared = session ? addressesFor(session.host).map(({ address }) => address) : [];
    await Promise.all([
      this.host.ports.nacos.shareOn([...new Set([...shared, ...this.trustedAddresses()])]),
      session?.viewer.shareOn(shared),
    ]);
  }

  private trustedAddresses(): string[] {
    const { trusted } = this.host.core.access;
    if (trusted.list().length === 0) return [];
    return ownAddresses().flatMap(({ address }) => (trusted.grantFor(address) ? address : []));
  }

  private async end(): Promise<void> {
    const viewer = this.session?.viewer;
    this.session = undefined;
    await Promise.all([this.follow(), viewer?.stop()]);
  }

  private change(step: () => Promise<void>): Promise<void> {
    return this.turns.take(() => step().finally(() => this.host.core.changes.mark('sharing')));
  }
}
