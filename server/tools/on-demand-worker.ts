import type { Worker } from 'node:worker_threads';
import { startWorker } from '../wire/start-worker.ts';

const idleMs = 20_000;
/** Input that takes more ends the thread, and costs the server nothing. */
const resourceLimits = { maxOldGenerationSizeMb: 1024 };

/** A thread that lives only while there is work for it. After a crash, the next use starts another. */
export class OnDemandWorker {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private users = 0;

  constructor(
    private readonly source: URL,
    private readonly onCrash?: (error: unknown) => void,
  ) {}

  async use<Result>(work: (worker: Worker) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idleTimer);
    this.users++;
    try {
      return await work((this.worker ??= this.start()));
    } finally {
      if (--this.users === 0 && this.worker) this.idleTimer = setTimeout(() => void this.stop(), idleMs).unref();
    }
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    clearTimeout(this.idleTimer);
    await worker?.terminate();
  }

  private start(): Worker {
    const worker = startWorker(this.source, { resourceLimits });
    return worker.on('error', (error) => {
      if (this.worker === worker) this.worker = undefined;
      this.onCrash?.(error);
    });
  }
}
