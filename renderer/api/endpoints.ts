import type * as server from '../../server/console/endpoints.ts';

export const endpoints: typeof server.endpoints = {
  session: '/api/session',
  calls: '/api/trpc',
  events: '/api/events',
};
export const SIGNED_OUT_CLOSE_CODE: typeof server.SIGNED_OUT_CLOSE_CODE = 4401;
