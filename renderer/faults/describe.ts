import type { FaultEffect } from '../../server/core/faults/faults.ts';
import type { Outputs } from '../api/index.ts';
import { formatDuration } from '../kit/index.ts';
import { t } from './messages.ts';

const signs = { in: '=', equals: '=', 'not-in': '≠', 'not-equals': '≠', regex: '~', range: '∈' };

export function describeEffect(effect: FaultEffect): string {
  if (effect.kind === 'delay') return t('delayBy', { duration: formatDuration(effect.ms) });
  return effect.kind === 'status' ? t('answer', { status: effect.status }) : t(`kind.${effect.kind}`);
}

export function describeTarget({ target, client }: Outputs['faults']['list']['faults'][number]): string {
  if (client) return client.left ? t('left', { name: client.nickname }) : client.nickname;
  const conditions = target.map(({ label, operator, values }) => `${label} ${signs[operator]} ${values.join(', ')}`);
  return conditions.join(' · ') || t('everyone');
}
