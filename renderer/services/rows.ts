import type { Outputs } from '../api/index.ts';
import type { Tone } from '../kit/index.ts';

export type ServiceRow = Outputs['services']['list']['services'][number];
export type ServiceDetail = NonNullable<Outputs['services']['get']>;
export type InstanceRow = ServiceDetail['instances'][number];
export type SubscriberRow = ServiceDetail['subscribers'][number];

export const stateTones: Record<InstanceRow['state'] | SubscriberRow['state'], Tone> = {
  healthy: 'ok',
  unhealthy: 'danger',
  offline: 'neutral',
  blacklisted: 'warn',
  current: 'ok',
  behind: 'warn',
  unacknowledged: 'danger',
};

/** Whose instances apps on this machine get now. */
export function servedSide({ team, instanceCount }: ServiceRow): 'mine' | 'team' | 'both' {
  if (!team?.served.team) return 'mine';
  return team.served.mine && instanceCount > 0 ? 'both' : 'team';
}
