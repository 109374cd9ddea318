import { api, useLive, type Live, type Outputs } from '../api/index.ts';
import { ask, toast, type Tone } from '../kit/index.ts';
import { t } from './messages.ts';

export type Status = NonNullable<Outputs['follow']['status']>;
export type Detail = Outputs['follow']['config'];

export const stateTones: Record<Status['state'], Tone> = {
  connecting: 'neutral',
  live: 'ok',
  offline: 'warn',
  'needs-login': 'danger',
  ring: 'danger',
};

export const originTones: Record<Detail['origin'], Tone> = {
  team: 'neutral',
  override: 'accent',
  held: 'danger',
  'published-here': 'warn',
  local: 'neutral',
  absent: 'neutral',
  unknown: 'warn',
};

export function useFollowing(): Live<Status | null> {
  return useLive(['follow'], () => api.follow.status.query());
}

export async function stopFollowing({ remote }: Status): Promise<void> {
  const answer = await ask({
    title: t('stopTitle', { remote }),
    message: t('stopMessage'),
    action: t('stop'),
    alternative: t('stopAndForget'),
  });
  if (answer === 'cancel') return;
  await api.follow.stop.mutate({ remote, forgetRecordings: answer === 'alternative' });
  toast(t('stopped', { remote }));
}
