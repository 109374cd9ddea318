import type { Note } from '../../server/model/messages/explain-notes.ts';
import { valuesInWords } from '../../server/model/messages/message.ts';
import type { Outputs } from '../api/index.ts';
import { language } from '../i18n/index.ts';
import { shownValue } from '../masking/mode.ts';
import { t } from './messages.ts';

export type Explanation = Outputs['explain']['app'];
export type Source = Explanation['sources'][number];
export type Property = Explanation['properties'][number];

/** A short name for one of Spring's sources. */
export function sourceLabel({ name, kind, nacos }: Source): string {
  if (nacos) return nacos.dataId + (/ \(document #\d+\)$/.exec(name)?.[0] ?? '');
  return kind === 'file' || kind === 'nacos'
    ? name.replace(/^src\/main\/resources\/|^classpath:\//, '')
    : t(`kind.${kind}`);
}

export function noteText({ code, facts }: Note): string {
  return t(`note.${code}`, valuesInWords(facts, language.value));
}

export function valueText({ key, value, unresolved, secretBehind }: Property): string {
  if (unresolved) return t(`unresolved.${unresolved.reason}`, { key: unresolved.key });
  return shownValue(secretBehind ?? key, value ?? '');
}
