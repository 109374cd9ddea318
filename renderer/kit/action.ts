import { shallowReactive } from 'vue';
import { describeError } from '../api/failure.ts';
import { toastError } from './feedback.ts';

export interface Action<Args extends unknown[]> {
  /** Never rejects. While a run is under way, a repeat of it is dropped, and one with other arguments waits its turn. */
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: string | undefined;
}

/** Something the user sets off. A failure becomes a toast or, with `inline`, the `error` for a form to show. */
export function useAction<Args extends unknown[]>(
  work: (...args: Args) => unknown,
  { inline = false } = {},
): Action<Args> {
  let latest: { args: Args; done: Promise<void> } | undefined;

  async function attempt(args: Args): Promise<void> {
    action.error = undefined;
    try {
      await work(...args);
    } catch (error) {
      if (inline) action.error = describeError(error);
      else toastError(error);
    }
  }

  async function run(...args: Args): Promise<void> {
    if (latest?.args.length === args.length && latest.args.every((arg, index) => arg === args[index])) return;
    action.busy = true;
    const mine = (latest = { args, done: latest?.done.then(() => attempt(args)) ?? attempt(args) });
    await mine.done;
    if (latest !== mine) return;
    latest = undefined;
    action.busy = false;
  }

  const action: Action<Args> = shallowReactive({ busy: false, error: undefined, run });
  return action;
}
