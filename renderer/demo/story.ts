import type { Beat, Card } from '../../server/tools/demo/model.ts';
import { t } from './messages.ts';

export const steps = ['push', 'replay', 'gray', 'rollback', 'outage', 'failover', 'join'] as const;

/** From 1; 0 is before the first. */
export const stepOf: Record<Beat, number> = {
  ready: 0,
  discount: 1,
  replay: 2,
  gray: 3,
  promote: 3,
  mistake: 4,
  rollback: 4,
  outage: 5,
  failover: 6,
  stuck: 6,
  recover: 6,
  join: 7,
};

export function cardName({ own, name }: Pick<Card, 'own' | 'name'>): string {
  return own ? t(`shop.${own}`) : name;
}
