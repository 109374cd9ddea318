import type { Remote } from '../../server/tools/remotes/index.ts';
import { api } from '../api/index.ts';
import { confirmAction } from '../kit/index.ts';
import { t } from './messages.ts';

export async function setWritable(seen: Remote, writable: boolean): Promise<void> {
  const { name, address } = seen;
  const question = { title: t('writableNamed', { name }), message: t('allowHint', { address }), action: t('writable') };
  if (!writable || (await confirmAction(question)))
    await api.remotes.setWritable.mutate({ name, writable, seen: writable ? seen : undefined });
}
