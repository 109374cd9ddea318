import { t } from '../messages.ts';
import type { Tasks } from './analysis-tasks.ts';

/** Parses and merges in a thread, because a large text takes seconds and typing must not wait for it. */
export class Analyst {
  private thread: Worker | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  ask<Task extends keyof Tasks>(task: Task, ...args: Parameters<Tasks[Task]>): Promise<ReturnType<Tasks[Task]>> {
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      this.waiting.add(reject);
      port1.onmessage = ({ data }: MessageEvent<{ result: ReturnType<Tasks[Task]>; error?: Error }>) => {
        port1.close();
        this.waiting.delete(reject);
        if (data.error) reject(data.error);
        else resolve(data.result);
      };
      this.start().postMessage({ task, args }, [port2]);
    });
  }

  /** Ends any work under way. The next question starts a new thread. */
  stop(): void {
    this.thread?.terminate();
    this.thread = undefined;
    for (const reject of this.waiting) reject(new Error(t('notAnalysed')));
    this.waiting.clear();
  }

  private start(): Worker {
    if (!this.thread) {
      this.thread = new Worker(new URL('./analysis-thread.ts', import.meta.url), { type: 'module' });
      this.thread.onerror = () => this.stop();
    }
    return this.thread;
  }
}

/** Shared by every editor and diff. */
export const analyst = new Analyst();
