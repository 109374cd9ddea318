export type { Inputs, Outputs } from '../../server/console/router.ts';
export { api } from './client.ts';
export { describeError, describeMessage, failureOf } from './failure.ts';
export { useLive, type Live } from './live.ts';
export { useServer } from './server.ts';
