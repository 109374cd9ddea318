import type { Outputs } from '../api/index.ts';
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

export function valueText({ key, value, unresolved, secretBehind }: Property): string {
  if (unresolved) return t(`unresolved.${unresolved.reason}`, { key: unresolved.key });
  return shownValue(secretBehind ?? key, value ?? '');
}
