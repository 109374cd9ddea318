import { onScopeDispose, shallowRef, type ShallowRef } from 'vue';
import { followJob } from '../../server/console/follow-job.ts';
import type { JobProgress, JobState } from '../../server/tools/remotes/jobs.ts';
import { api } from '../api/index.ts';

interface Ticket {
  job: string;
}

export interface Job {
  /** Undefined while nothing runs. */
  progress: ShallowRef<JobProgress | undefined>;
  run: <Result>(start: Promise<Ticket>, next: (ticket: Ticket) => Promise<JobState<Result>>) => Promise<Result>;
  cancel: () => void;
}

/** Follows one job at a time on the server. */
export function useJob({ cancelOnLeave = false } = {}): Job {
  const progress = shallowRef<JobProgress>();
  let running: Promise<Ticket> | undefined;
  // A job that cannot be cancelled has ended, or its failure reaches `run`.
  const cancel = (): void => void running?.then((ticket) => api.remotes.cancel.mutate(ticket)).catch(() => undefined);
  if (cancelOnLeave) onScopeDispose(cancel);
  return {
    progress,
    cancel,
    async run(start, next) {
      progress.value = { phase: 'connecting', done: 0, total: 0 };
      try {
        const ticket = await (running = start);
        return await followJob(
          () => next(ticket),
          (latest) => (progress.value = latest),
        );
      } finally {
        running = progress.value = undefined;
      }
    },
  };
}
