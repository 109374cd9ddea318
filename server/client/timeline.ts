import { clientClosed } from './http-sockets.ts';

/** All the waiting of one client, so that it can be frozen as by a debugger, hurried or stopped in one call. */
export class Timeline {
  stopped = false;
  private readonly sleepers = new Set<() => void>();
  private paused: Promise<void> | undefined;
  private unpause: (() => void) | undefined;

  /** Waits while paused, and throws once stopped. Loops call it after anything that took time. */
  async proceed(): Promise<void> {
    while (this.paused) await this.paused;
    if (this.stopped) throw clientClosed();
  }

  /** `onSleep` is given the function that ends this sleep early. */
  async sleep(ms: number, onSleep?: (wake: () => void) => void): Promise<void> {
    if (!this.stopped && ms > 0) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.sleepers.delete(wake);
          resolve();
        };
        const timer = setTimeout(wake, ms);
        this.sleepers.add(wake);
        onSleep?.(wake);
      });
    }
    await this.proceed();
  }

  /** Repeats `step` until the timeline stops or the returned function is called. After a failure, `recover` decides how long to wait. */
  repeat(step: () => Promise<void>, recover: (error: unknown) => number): () => void {
    const loop = { ended: false };
    void (async () => {
      while (!this.stopped && !loop.ended) {
        await this.proceed()
          .then(() => (loop.ended ? undefined : step()))
          .catch((error: unknown) => (this.stopped ? undefined : this.sleep(recover(error)).catch(() => undefined)));
      }
    })();
    return () => void (loop.ended = true);
  }

  /** Ends every sleep now. */
  hurry(): void {
    for (const wake of this.sleepers) wake();
  }

  pause(): void {
    if (!this.stopped) this.paused ??= new Promise((resolve) => (this.unpause = resolve));
  }

  resume(): void {
    this.paused = undefined;
    this.unpause?.();
  }

  stop(): void {
    this.stopped = true;
    this.resume();
    this.hurry();
  }
}

/** Wakes one loop. A ring while the loop is busy is kept for its next wait. */
export class Bell {
  private rung = false;
  private wake: (() => void) | undefined;

  constructor(private readonly timeline: Timeline) {}

  ring(): void {
    this.rung = true;
    this.wake?.();
  }

  async wait(ms: number): Promise<void> {
    await this.timeline.sleep(this.rung ? 0 : ms, (wake) => (this.wake = wake));
    this.rung = false;
    this.wake = undefined;
  }
}

/** Java's limit of five identical requests a second, which is all that keeps its failing loops from spinning. */
export class Pacer {
  private last = '';
  private lastAt = 0;

  constructor(private readonly timeline: Timeline) {}

  async before(request: string): Promise<void> {
    if (request === this.last) await this.timeline.sleep(this.lastAt + 200 - performance.now());
    this.last = request;
    this.lastAt = performance.now();
  }
}
