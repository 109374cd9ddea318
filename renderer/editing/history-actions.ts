import type { ConfigKey } from '../../server/model/config-key.ts';
import { api } from '../api/index.ts';
import { confirmAction, toast } from '../kit/index.ts';
import { announce } from './undo.ts';
import { t } from './messages.ts';
import { nameOf } from './names.ts';

export async function undelete(keys: ConfigKey[]): Promise<void> {
  const result = await api.history.undelete.mutate({ keys });
  announce(t('undeleted', result), result);
}

/** Resolves with whether the user went ahead. */
export async function eraseHistory(keys: ConfigKey[]): Promise<boolean> {
  const title = keys.length === 1 ? t('eraseTitle', { ...keys[0] }) : t('eraseManyTitle', { count: keys.length });
  const seen = await api.configs.look.query({ keys });
  const items = keys.length > 1 ? keys.map(nameOf) : [];
  if (!(await confirmAction({ title, message: t('eraseWarning'), items, action: t('erase'), danger: true })))
    return false;
  await api.history.erase.mutate({ keys, seen });
  toast(t('erased'));
  return true;
}
