import { explainRow } from '../../server/model/messages/import-rows.ts';
import type { FileState, LinkedFile } from '../../server/tools/links/model.ts';
import { describeMessage } from '../api/failure.ts';
import type { Tone } from '../kit/index.ts';
import { t } from './messages.ts';

export const tones: Record<FileState, Tone> = {
  'both-changed': 'warn',
  edited: 'accent',
  deleted: 'neutral',
  invalid: 'danger',
  missing: 'neutral',
  ignored: 'neutral',
  synced: 'ok',
};

export function meaningOf({ state, reason, detail }: LinkedFile): string {
  if (state === 'invalid' || state === 'ignored') return reason ? describeMessage(explainRow({ reason, detail })) : '';
  return t(`about.${state}`);
}

export function differs({ state }: LinkedFile): boolean {
  return ['both-changed', 'edited', 'deleted', 'missing'].includes(state);
}
