import type { RouteLocationRaw } from 'vue-router';
import type { Direction } from '../../server/model/remote-changes.ts';

export const addRemoteLocation: RouteLocationRaw = { path: '/remotes', query: { add: '1' } };

export function remoteLocation(query: {
  remote?: string;
  namespace?: string;
  direction?: Direction;
}): RouteLocationRaw {
  return { path: '/remotes', query };
}
