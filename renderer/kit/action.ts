import { shallowReactive } from 'vue';
import { describeError } from '../api/failure.ts';
import { toastError } from './feedback.ts';

export interface Action<Args extends unknown[]> {
  /** Never rejects, and does nothing while an earlier run is under way. */
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: string | undefined;
}

/** Something the user sets off. A failure becomes a toast or, with `inline`, the `error` for a form to show. */
export function useAction<Args extends unknown[]>(
  work: (...args: Args) => unknown,
  { inline = false } = {},
): Action<Args> {
  const action: Action<Args> = shallowReactive({
    busy: false,
    error: undefined,
    async run(...args: Args) {
      if (action.busy) return;
      action.busy = true;
      action.error = undefined;
      try {
        await work(...args);
      } catch (error) {
        if (inline) action.error = describeError(error);
        else toastError(error);
      } finally {
        action.busy = false;
      }
    },
  });
  return action;
}
