import { connect, type Socket } from 'node:net';
import { tickMs, type Registration } from './model.ts';
import type { Services } from './services.ts';

const roundMs = 2000;
const timeoutMs = 2000;
const maxConcurrent = 32;
const resultsToFlip = 3;

/** Sets the health of persistent instances by opening a TCP connection, on which it sends nothing. */
export class Prober {
  private readonly waiting = new Set<Registration>();
  private readonly running = new Map<Registration, Socket>();
  /** Results in a row that disagree with the instance's health. */
  private readonly contrary = new WeakMap<Registration, number>();
  private sinceRoundMs = 0;

  constructor(
    private readonly services: Services,
    private readonly registrations: ReadonlyMap<string, Registration>,
    private readonly onFlip: (registration: Registration) => void,
  ) {}

  /** Probes all at once. Their health dates from before a restart, so the first result overrules it. */
  start(): void {
    for (const registration of this.registrations.values()) {
      this.contrary.set(registration, resultsToFlip - 1);
      this.waiting.add(registration);
    }
    this.startProbes();
  }

  tick(): void {
    if ((this.sinceRoundMs += tickMs) < roundMs) return;
    this.sinceRoundMs = 0;
    for (const registration of this.registrations.values()) {
      if (!this.running.has(registration)) this.waiting.add(registration);
    }
    this.startProbes();
  }

  close(): void {
    this.waiting.clear();
    for (const socket of this.running.values()) socket.destroy();
    this.running.clear();
  }

  private startProbes(): void {
    for (const registration of this.waiting) {
      if (this.running.size === maxConcurrent) return;
      this.waiting.delete(registration);
      const { service, slot, instance } = registration;
      const { probed, probePort = instance.port } = service.clusterSettings(instance.cluster);
      if (probed && service.registrations.get(slot) === registration) this.probe(registration, probePort);
    }
  }

  private probe(registration: Registration, port: number): void {
    const socket = connect({ host: registration.instance.ip, port, timeout: timeoutMs, autoSelectFamily: true });
    this.running.set(registration, socket);
    const finish = (reached: boolean): void => {
      socket.destroy();
      if (!this.running.delete(registration)) return;
      const count = reached === registration.healthy ? 0 : (this.contrary.get(registration) ?? 0) + 1;
      this.contrary.set(registration, count % resultsToFlip);
      if (count === resultsToFlip) {
        this.services.setHealth(registration, reached);
        this.onFlip(registration);
      }
      this.startProbes();
    };
    socket.on('connect', () => finish(true));
    socket.on('error', () => finish(false));
    socket.on('timeout', () => finish(false));
  }
}
