import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { startWorker } from '../../wire/start-worker.ts';
import type { SyntaxQuestion, Verdict } from './syntax.worker.ts';

const idleMs = 20_000;

/** Parses off the server's thread, one batch at a time. The thread lives only while there is work for it. */
export class ParserThread {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  async ask(questions: readonly SyntaxQuestion[], signal: AbortSignal): Promise<Verdict[]> {
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= startWorker(new URL('./syntax.worker.ts', import.meta.url)));
    worker.postMessage(questions);
    const [verdicts] = (await once(worker, 'message', { signal })) as [Verdict[]];
    this.idleTimer = setTimeout(() => void this.stop(), idleMs).unref();
    return verdicts;
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    clearTimeout(this.idleTimer);
    await worker?.terminate();
  }
}
