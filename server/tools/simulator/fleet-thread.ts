import type { Worker } from 'node:worker_threads';
import { ConfdeskError } from '../../errors.ts';
import { startWorker } from '../../wire/start-worker.ts';
import type { Fleet, FleetOptions } from './fleet.ts';
import type { Call, Method, Reply } from './messages.ts';
import type { Summary } from './views.ts';

/** Under a low ceiling V8 collects garbage sooner, and too large a simulation ends itself rather than the server. */
const resourceLimits = { maxOldGenerationSizeMb: 1024 };

export interface ThreadEvents {
  onChange(): void;
  /** The thread ended by itself, as when it ran out of memory. */
  onCrash(error: unknown): void;
}

/** A `Fleet` in a thread of its own. */
export class FleetThread {
  summary: Summary | undefined;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, (reply: Pick<Reply, 'result' | 'failure'>) => void>();
  private lastId = 0;

  constructor(workerData: Pick<FleetOptions, 'folder' | 'ownServer'>, events: ThreadEvents) {
    this.worker = startWorker(new URL('./simulator.worker.ts', import.meta.url), { workerData, resourceLimits });
    this.worker.on('message', (reply: Reply) => {
      this.summary = reply.summary;
      if (reply.id === undefined) events.onChange();
      else this.waiting.get(reply.id)?.(reply);
    });
    this.worker.on('error', (error) => events.onCrash(error));
    this.worker.on('exit', () => {
      for (const settle of this.waiting.values()) {
        settle({ failure: { code: 'stopped', message: 'The simulator has stopped.' } });
      }
    });
  }

  call<Name extends Method>(method: Name, ...args: Parameters<Fleet[Name]>): Promise<Awaited<ReturnType<Fleet[Name]>>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ result, failure }) => {
        this.waiting.delete(id);
        if (!failure) resolve(result as Awaited<ReturnType<Fleet[Name]>>);
        else if (failure.code) reject(new ConfdeskError(failure.code, failure.message, failure.facts));
        else reject(new Error(failure.message));
      });
      this.worker.postMessage({ id, method, args } satisfies Call);
    });
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}
