import { Languages, Settings, SunMoon } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { usePreferences } from '../frame/preferences.ts';
import { languageChoices, themeChoices } from './choices.ts';
import { t } from './messages.ts';

export default {
  page: {
    path: '/settings',
    title: () => t('title'),
    icon: Settings,
    order: 100,
    component: () => import('./SettingsPage.vue'),
  },
  commands: () => [
    ...themeChoices().map(({ value, label }) => ({
      title: t('useTheme', { label }),
      icon: SunMoon,
      run: () => (usePreferences().theme = value),
    })),
    ...languageChoices().map(({ value, label }) => ({
      title: t('useLanguage', { label }),
      icon: Languages,
      run: () => (usePreferences().language = value),
    })),
  ],
  settings: [
    { order: 0, component: () => import('./AppearanceSection.vue') },
    { order: 10, component: () => import('./ServerSection.vue') },
    { order: 30, component: () => import('./HostsSection.vue') },
    { order: 31, component: () => import('./ContextPathsSection.vue') },
  ],
} satisfies Feature;
