import { useEventListener, useIntervalFn } from '@vueuse/core';
import { onScopeDispose, shallowReactive, watch } from 'vue';
import type { Topic } from '../../server/core/changes.ts';
import { useConnection } from './connection.ts';

export interface Live<Data> {
  /** The last answer for the current arguments. It outlasts a failed reload and a stopped server. */
  readonly data: Data | undefined;
  /** `idle` while `args` gives undefined. */
  readonly state: 'idle' | 'loading' | 'ready' | 'failed' | 'stopped';
  readonly error: unknown;
  /** Resolves once a load that began after this call has ended. */
  readonly reload: () => Promise<void>;
}

export interface LiveOptions<Args> {
  /** Everything reactive that the query depends on, compared as JSON. Undefined loads nothing. */
  args?: () => Args | undefined;
  /** Keeps the old data on show while new arguments load, as a search box wants. */
  keepPrevious?: boolean;
  /** For figures that change with time alone. */
  everyMs?: number;
}

const MAX_REST_MS = 1000;

/** A query that stays current: it reloads when a topic changes, when its arguments do and after a reconnect. */
export function useLive<Data, Args = undefined>(
  topics: readonly Topic[],
  query: (args: Args) => Promise<Data>,
  { args, keepPrevious = false, everyMs }: LiveOptions<Args> = {},
): Live<Data> {
  const connection = useConnection();
  const live = shallowReactive<{ -readonly [Key in keyof Live<Data>]: Live<Data>[Key] }>({
    data: undefined,
    state: 'loading',
    error: undefined,
    reload,
  });
  /** Rises when replies that are on their way no longer apply. */
  let generation = 0;
  let disposed = false;
  let running = Promise.resolve();
  let queued: Promise<void> | undefined;
  let restUntil = 0;
  let refreshTimer: number | undefined;
  let missedWhileHidden = false;

  async function load(): Promise<void> {
    queued = undefined;
    const input = args?.();
    if (disposed) return;
    if (args && input === undefined) return void (live.state = 'idle');
    if (connection.state !== 'open') return void (live.state = 'stopped');
    const [asked, startedAt] = [generation, performance.now()];
    let outcome: Partial<Live<Data>>;
    try {
      outcome = { data: await query(input as Args), state: 'ready', error: undefined };
    } catch (error) {
      outcome = { state: 'failed', error };
    }
    if (asked === generation) Object.assign(live, outcome);
    // Under a stream of changes, a slow query leaves the server as much time again for its clients.
    restUntil = performance.now() + Math.min(MAX_REST_MS, performance.now() - startedAt);
  }

  function reload(): Promise<void> {
    return (running = queued ??= running.then(load));
  }

  function refresh(): void {
    missedWhileHidden = document.hidden;
    if (missedWhileHidden || refreshTimer !== undefined) return;
    const start = (): void => {
      refreshTimer = undefined;
      void reload();
    };
    refreshTimer = 0;
    void running.then(() => (refreshTimer = window.setTimeout(start, restUntil - performance.now())));
  }

  function restart(): void {
    generation++;
    void reload();
  }

  watch(
    () => JSON.stringify(args?.()),
    () => {
      Object.assign(live, { data: keepPrevious ? live.data : undefined, state: 'loading', error: undefined });
      restart();
    },
    { immediate: true, flush: 'sync' },
  );
  watch(() => connection.state, restart);
  useEventListener(document, 'visibilitychange', () => missedWhileHidden && refresh());
  if (everyMs !== undefined) useIntervalFn(refresh, everyMs);
  const unsubscribe = connection.subscribe(
    (event) => event.topics.some((topic) => topics.includes(topic)) && refresh(),
  );
  onScopeDispose(() => {
    disposed = true;
    generation++;
    unsubscribe();
  });
  return live;
}
