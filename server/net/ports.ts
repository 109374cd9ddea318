import { randomInt } from 'node:crypto';
import type { Server } from 'node:net';
import { reasonFor } from '../model/errors.ts';
import type { Message } from '../model/messages/message.ts';
import { Turns } from '../runtime/turns.ts';
import { listen, type Listening } from './listen.ts';

const freePortTries = 50;
/** The ports beside one that the system picks may all be taken by outgoing connections, which stay above these. */
const quietPorts = [12_000, 30_000] as const;

/** One of a protocol's ports, at a fixed distance from its base port, because clients compute it. */
export interface PortSpec {
  readonly name: string;
  readonly offset: number;
  /** A `shared` server listens beyond loopback, and must trust none of its peers. */
  createServer(shared: boolean): Server | Promise<Server>;
}

export interface PortsStatus {
  readonly state: 'running' | 'stopped' | 'failed';
  /** Why the last start failed. */
  readonly problem: Message | undefined;
  readonly ports: readonly { name: string; port: number }[];
}

export function hostAndPort(host: string, port: number): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/**
 * The ports of one protocol. They start and stop together while the console stays up. Each shared address has
 * listeners of its own, so that closing those leaves this machine's clients connected.
 */
export class Ports {
  private listening: Listening[] = [];
  private problem: Message | undefined;
  private sharedAddresses: readonly string[] = [];
  private readonly shared = new Map<string, { listening: Listening[]; problem?: Message }>();
  private readonly turns = new Turns();

  constructor(
    private readonly specs: readonly PortSpec[],
    /** A loopback address. */
    readonly host: string,
    /** 0 takes free ports at the first start, and keeps them from then on. */
    public basePort: number,
    private readonly changes: { mark(topic: 'ports' | 'sharing'): void },
  ) {}

  /** Where a client on this machine reaches the base port. */
  get address(): string {
    return hostAndPort(this.host, this.basePort);
  }

  status(): PortsStatus {
    return {
      state: this.listening.length > 0 ? 'running' : this.problem === undefined ? 'stopped' : 'failed',
      problem: this.problem,
      ports: this.specs.map(({ name, offset }) => ({ name, port: this.basePort + offset })),
    };
  }

  /** Why a shared address is not served. */
  problemOn(address: string): Message | undefined {
    return this.shared.get(address)?.problem;
  }

  start(): Promise<void> {
    return this.change(async () => {
      for (let attempt = 1; this.listening.length === 0; attempt++) {
        try {
          await this.adopt(await this.bindAll(this.host, attempt === 1 ? this.basePort : randomInt(...quietPorts)));
        } catch (error) {
          if (this.basePort === 0 && attempt < freePortTries) continue;
          this.problem = reasonFor(error);
          throw error;
        }
      }
    });
  }

  stop(): Promise<void> {
    return this.change(() => this.adopt([]));
  }

  /** Starts on another base port. If that fails, everything stays as it was. */
  moveTo(basePort: number): Promise<void> {
    return this.change(async () => {
      if (basePort === this.basePort && this.listening.length > 0) return;
      await this.adopt(await this.bindAll(this.host, basePort));
    });
  }

  /** Listens on just these addresses besides loopback, whenever the ports run. It tries again those that failed. */
  shareOn(addresses: readonly string[]): Promise<void> {
    return this.turns.take(async () => {
      const describe = (): string => JSON.stringify(this.sharedAddresses.map((one) => [one, this.problemOn(one)]));
      const before = describe();
      this.sharedAddresses = addresses;
      await this.bindShared(this.listening.length > 0 ? addresses : []);
      if (describe() !== before) this.changes.mark('sharing');
    });
  }

  /** Replaces the loopback listeners, and has the shared ones follow. */
  private async adopt(listening: Listening[]): Promise<void> {
    const earlier = this.listening;
    this.listening = listening;
    this.basePort = listening[0]?.port ?? this.basePort;
    this.problem = undefined;
    await Promise.all([closeAll(earlier), this.bindShared([])]);
    if (listening.length > 0) await this.bindShared(this.sharedAddresses);
  }

  private async bindShared(addresses: readonly string[]): Promise<void> {
    const dropped = [...this.shared].filter(([address]) => !addresses.includes(address));
    for (const [address] of dropped) this.shared.delete(address);
    await closeAll(dropped.flatMap(([, { listening }]) => listening));
    for (const address of addresses) {
      if (this.shared.get(address)?.listening.length) continue;
      try {
        this.shared.set(address, { listening: await this.bindAll(address, this.basePort) });
      } catch (error) {
        this.shared.set(address, { listening: [], problem: reasonFor(error) });
      }
    }
  }

  private async bindAll(host: string, basePort: number): Promise<Listening[]> {
    const bound: Listening[] = [];
    try {
      for (const spec of this.specs) {
        const port = (bound[0]?.port ?? basePort) + spec.offset;
        bound.push(await listen(await spec.createServer(host !== this.host), host, port));
      }
      return bound;
    } catch (error) {
      await closeAll(bound);
      throw error;
    }
  }

  private change(step: () => Promise<void>): Promise<void> {
    return this.turns.take(() => step().finally(() => this.changes.mark('ports')));
  }
}

async function closeAll(listening: readonly Listening[]): Promise<void> {
  await Promise.all(listening.map((port) => port.close()));
}
