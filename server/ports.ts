import type { Server } from 'node:net';
import type { Changes } from './core/changes.ts';
import { describeFailure } from './errors.ts';
import { listen, type Listening } from './wire/listen.ts';

const freePortTries = 50;

/** One of a protocol's ports, at a fixed distance from its base port, because clients compute it. */
export interface PortSpec {
  readonly name: string;
  readonly offset: number;
  createServer(): Server | Promise<Server>;
}

export interface PortsStatus {
  readonly state: 'running' | 'stopped' | 'failed';
  /** Why the last start failed. */
  readonly problem: string | undefined;
  readonly ports: readonly { name: string; port: number }[];
}

/** The ports of one protocol. They start and stop together while the console stays up. */
export class Ports {
  private listening: Listening[] = [];
  private problem: string | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly specs: readonly PortSpec[],
    readonly host: string,
    /** 0 takes free ports at the first start, and keeps them from then on. */
    public basePort: number,
    private readonly changes: Changes,
  ) {}

  /** Where a client on this machine reaches the base port. */
  get address(): string {
    return `${this.host.includes(':') ? `[${this.host}]` : this.host}:${this.basePort}`;
  }

  status(): PortsStatus {
    return {
      state: this.listening.length > 0 ? 'running' : this.problem === undefined ? 'stopped' : 'failed',
      problem: this.problem,
      ports: this.specs.map(({ name, offset }) => ({ name, port: this.basePort + offset })),
    };
  }

  start(): Promise<void> {
    return this.inTurn(async () => {
      for (let attempt = 1; this.listening.length === 0; attempt++) {
        try {
          await this.bindAll();
        } catch (error) {
          if (this.basePort === 0 && attempt < freePortTries) continue;
          this.problem = describeFailure(error);
          throw error;
        }
      }
    });
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      await Promise.all(this.listening.splice(0).map((port) => port.close()));
    });
  }

  private async bindAll(): Promise<void> {
    const bound: Listening[] = [];
    try {
      for (const spec of this.specs) {
        const port = (bound[0]?.port ?? this.basePort) + spec.offset;
        bound.push(await listen(await spec.createServer(), this.host, port));
      }
    } catch (error) {
      await Promise.all(bound.map((port) => port.close()));
      throw error;
    }
    this.basePort = bound[0]?.port ?? this.basePort;
    this.listening = bound;
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.turn.then(() => {
      this.problem = undefined;
      return step();
    });
    this.turn = done.catch(() => undefined).then(() => this.changes.mark('ports'));
    return done;
  }
}
