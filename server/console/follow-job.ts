/** For callers of the console's API. The renderer imports this file, so it may import only types. */
import type { JobProgress, JobState } from '../tools/remotes/jobs.ts';

/** Asks for a job's state until it has a result. It needs no pause, since the server holds each call for a moment. */
export async function followJob<Result>(
  next: () => Promise<JobState<Result>>,
  onProgress: (progress: JobProgress) => void,
): Promise<Result> {
  for (;;) {
    const state = await next();
    if ('result' in state) return state.result;
    onProgress(state.progress);
  }
}
