import { defineMessages } from '../i18n/index.ts';

export const t = defineMessages('failure', {
  en: {
    noAnswer: 'Confdesk did not answer. Check that it is still running.',
    browserFailed: 'The browser could not do this ({kind}). Try again, or reload the page.',
  },
  'zh-CN': {
    noAnswer: 'Confdesk 没有响应，请确认它仍在运行。',
    browserFailed: '浏览器未能完成此操作（{kind}）。请重试或刷新页面。',
  },
});
