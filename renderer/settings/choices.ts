import type { Theme } from '../frame/preferences.ts';
import type { Language } from '../i18n/index.ts';
import type { Choice } from '../kit/index.ts';
import { t } from './messages.ts';

export function themeChoices(): Choice<Theme | 'system'>[] {
  return (['system', 'light', 'dark'] as const).map((value) => ({ value, label: t(value) }));
}

/** Each language is named in itself, for someone who cannot read the current one. */
export function languageChoices(): Choice<Language | 'system'>[] {
  return [
    { value: 'system', label: t('system') },
    { value: 'en', label: 'English' },
    { value: 'zh-CN', label: '简体中文' },
  ];
}
