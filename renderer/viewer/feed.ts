import { promiseTimeout, useEventListener } from '@vueuse/core';
import { onScopeDispose, shallowReactive } from 'vue';
import type { Stage } from '../../server/tools/demo/model.ts';

const RETRY_MS = 2000;

export interface Feed {
  state: 'connecting' | 'live' | 'lost' | 'refused';
  /** Null while no demo is running. It outlasts a lost connection. */
  stage: Stage | null;
}

/** Follows the presenter's stage: one JSON value a line, for the secret in the link's fragment. */
export function useFeed(): Feed {
  const feed = shallowReactive<Feed>({ state: 'connecting', stage: null });
  const stop = new AbortController();

  async function read(): Promise<void> {
    const headers = { authorization: `Bearer ${location.hash.slice(1)}` };
    const { status, ok, body } = await fetch('/live', { headers, signal: stop.signal });
    if (status === 401 || status === 403) Object.assign(feed, { state: 'refused', stage: null });
    if (!ok || !body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split('\n');
      unfinished = lines.pop() ?? '';
      const latest = lines.findLast(Boolean);
      if (latest) Object.assign(feed, { state: 'live', stage: JSON.parse(latest) as Stage | null });
    }
  }

  async function follow(): Promise<void> {
    while (!stop.signal.aborted) {
      await read().catch(() => undefined);
      if (feed.state === 'refused') return;
      feed.state = 'lost';
      await promiseTimeout(RETRY_MS);
    }
  }

  void follow();
  // A new link differs from the old one only in its fragment, which loads no page.
  useEventListener(window, 'hashchange', () => location.reload());
  onScopeDispose(() => stop.abort());
  return feed;
}
