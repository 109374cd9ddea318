import { randomUUID } from 'node:crypto';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

const reportEveryMs = 200;
/** How long a finished job's result waits for its caller to fetch it. */
const keepOutcomeMs = 60_000;

export interface JobProgress {
  readonly phase: 'connecting' | 'listing' | 'pulling' | 'pushing';
  readonly done: number;
  readonly total: number;
}

export type JobState<Result> = { readonly progress: JobProgress } | { readonly result: Result };

export interface JobControl {
  readonly signal: AbortSignal;
  readonly report: (progress: JobProgress) => void;
}

interface Job<Result> {
  progress: JobProgress;
  readonly outcome: Promise<Result>;
  readonly stopper: AbortController;
  /** Ends the calls that are waiting. */
  readonly waiters: Set<() => void>;
  ended: boolean;
}

/** Work that may outlast any one HTTP call. */
export class Jobs<Result> {
  private readonly jobs = new Map<string, Job<Result>>();

  start(work: (control: JobControl) => Promise<Result>): string {
    const id = randomUUID();
    const stopper = new AbortController();
    const control: JobControl = { signal: stopper.signal, report: (progress) => (job.progress = progress) };
    const job: Job<Result> = {
      progress: { phase: 'connecting', done: 0, total: 0 },
      outcome: Promise.resolve(control).then(work),
      stopper,
      waiters: new Set(),
      ended: false,
    };
    const end = (): void => {
      job.ended = true;
      for (const wake of job.waiters) wake();
      setTimeout(() => this.jobs.delete(id), keepOutcomeMs).unref();
    };
    job.outcome.then(end, end);
    this.jobs.set(id, job);
    return id;
  }

  /** The result or failure as soon as there is one, or else the progress after a moment. */
  async next(id: string): Promise<JobState<Result>> {
    const job = this.jobs.get(id);
    if (!job) throw new ConfdeskError('not-found', say('remotes.job-unknown'));
    if (!job.ended) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          job.waiters.delete(wake);
          resolve();
        };
        const timer = setTimeout(wake, reportEveryMs);
        job.waiters.add(wake);
      });
    }
    return job.ended ? { result: await job.outcome } : { progress: job.progress };
  }

  cancel(id: string): void {
    this.jobs.get(id)?.stopper.abort();
  }

  async close(): Promise<void> {
    for (const { stopper } of this.jobs.values()) stopper.abort();
    await Promise.allSettled([...this.jobs.values()].map(({ outcome }) => outcome));
  }
}
