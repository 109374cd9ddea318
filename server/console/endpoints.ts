import type { Topic } from '../core/changes.ts';

/** The renderer may import only types from here, so it checks its own copies against these. */
export const endpoints = { session: '/api/session', calls: '/api/trpc', events: '/api/events' } as const;
export const SIGNED_OUT_CLOSE_CODE = 4401;

/** The first one, with no topics, says that the token was accepted. */
export interface LiveEvent {
  readonly topics: readonly Topic[];
}
