import { defineMessages } from '../i18n/index.ts';

export const t = defineMessages('failure', {
  en: { noAnswer: 'Confdesk did not answer. Check that it is still running.' },
  'zh-CN': { noAnswer: 'Confdesk 没有响应，请确认它仍在运行。' },
});
