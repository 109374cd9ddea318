import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, type Outputs } from '../api/index.ts';
import { ask, type Question } from '../kit/index.ts';
import { useDrafts } from './drafts.ts';
import { t } from './messages.ts';
import { nameOf } from './names.ts';
import { announce } from './undo.ts';

type Preview = Outputs['configs']['previewRemove'];

/** Names what a delete takes, those with a draft first. */
export function describeRemoval({ configs, listeners }: Preview): Pick<Question, 'message' | 'items'> {
  const drafts = configs.filter(({ draft }) => draft);
  const sentences = [
    listeners > 0 && t('deleteListeners', { count: listeners }),
    drafts.length > 0 && t('deleteDrafts', { count: drafts.length }),
    configs.length > 0 && t('deleteRestorable', { count: configs.length }),
  ];
  return {
    message: sentences.filter(Boolean).join(' '),
    items: [
      ...drafts.map((key) => t('withDraft', { name: nameOf(key) })),
      ...configs.filter(({ draft }) => !draft).map(nameOf),
    ],
  };
}

/**
 * Deletes after a question, and resolves with what went. With `askAlways` off, it skips the question where no
 * draft goes, and no running app sees the config go.
 */
export async function removeConfigs(
  keys: ConfigKey[],
  { askAlways = true } = {},
): Promise<'nothing' | 'releases' | 'everything'> {
  await useDrafts().saveAll();
  const preview = await api.configs.previewRemove.query({ keys });
  const { configs, listeners, seen } = preview;
  const drafts = configs.filter(({ draft }) => draft).length;
  const single = keys.length === 1 ? keys[0] : undefined;
  const question: Question = {
    ...describeRemoval(preview),
    title: single ? t('deleteTitle', { ...single }) : t('deleteManyTitle', { count: configs.length }),
    action: t('delete'),
    alternative:
      drafts > 0 && configs.some(({ published }) => published) ? t('keepDrafts', { count: drafts }) : undefined,
    danger: true,
  };
  const answer = askAlways || listeners > 0 || drafts > 0 ? await ask(question) : 'action';
  if (answer === 'cancel') return 'nothing';
  const keepDrafts = answer === 'alternative';
  const result = await api.configs.removeAll.mutate({ keys, keepDrafts, seen });
  announce(single ? t('deleted', { ...single }) : t('deletedMany', result), result);
  return keepDrafts ? 'releases' : 'everything';
}
