import { useLocalStorage, usePreferredLanguages } from '@vueuse/core';
import { defineStore } from 'pinia';
import { watchEffect } from 'vue';
import { i18n, type Language } from '../i18n/index.ts';

export type Theme = 'light' | 'dark';

/** Kept per browser, and applied to the page as they change. */
export const usePreferences = defineStore('preferences', () => {
  const theme = useLocalStorage<Theme | 'system'>('confdesk.theme', 'system', { writeDefaults: false });
  const language = useLocalStorage<Language | 'system'>('confdesk.language', 'system', { writeDefaults: false });
  const systemLanguages = usePreferredLanguages();

  watchEffect(() => (document.documentElement.dataset.theme = theme.value));
  watchEffect(() => {
    const wanted = language.value === 'system' ? systemLanguages.value : [language.value];
    const chinese = wanted.find((tag) => /^(en|zh)\b/.test(tag))?.startsWith('zh');
    document.documentElement.lang = i18n.global.locale.value = chinese ? 'zh-CN' : 'en';
  });
  return { theme, language };
});
