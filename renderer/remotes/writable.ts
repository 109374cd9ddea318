import type { Remote } from '../../server/tools/remotes/index.ts';
import { api } from '../api/index.ts';
import { confirmAction } from '../kit/index.ts';
import { t } from './messages.ts';

export async function setWritable({ name, address }: Remote, writable: boolean): Promise<void> {
  const question = { title: t('writableNamed', { name }), message: t('allowHint', { address }), action: t('writable') };
  if (!writable || (await confirmAction(question))) await api.remotes.setWritable.mutate({ name, writable });
}
